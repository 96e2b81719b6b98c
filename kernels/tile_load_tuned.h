// Squares one 8x8 tile in registers, a row at a time. The layout is that of tile_load.h.

#ifndef KERNELS_TILE_LOAD_TUNED_H
#define KERNELS_TILE_LOAD_TUNED_H

#include "hints.h"

#define TILE 8

INLINE float8 load_row(global const float* picture, int left, int y, int width, int height) {
  if (y >= height) return 0.0f;
  if (left + TILE <= width) return vload8(0, picture + y * width + left);
  float part[TILE];
#pragma unroll
  for (int i = 0; i < TILE; ++i) part[i] = left + i < width ? picture[y * width + left + i] : 0.0f;
  return vload8(0, part);
}

INLINE void store_row(float8 row, global float* result, int left, int y, int width) {
  if (left + TILE <= width) {
    vstore8(row, 0, result + y * width + left);
    return;
  }
  float part[TILE];
  vstore8(row, 0, part);
#pragma unroll
  for (int i = 0; i < TILE; ++i) {
    if (left + i < width) result[y * width + left + i] = part[i];
  }
}

INLINE void square_tile(global float* result, global const float* picture, int left, int top,
                        int width, int height) {
  float8 rows[TILE];
#pragma unroll
  for (int i = 0; i < TILE; ++i) rows[i] = load_row(picture, left, top + i, width, height);
#pragma unroll
  for (int i = 0; i < TILE; ++i) {
    const float8 r = rows[i];
    const float8 square = r.s0 * rows[0] + r.s1 * rows[1] + r.s2 * rows[2] + r.s3 * rows[3] +
                          r.s4 * rows[4] + r.s5 * rows[5] + r.s6 * rows[6] + r.s7 * rows[7];
    if (top + i < height) store_row(square, result, left, top + i, width);
  }
}

#endif
