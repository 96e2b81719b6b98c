// What the tile load kernels share: where pixels come from, and what is done with a tile.
//
// Layout:  width * height floats, row by row. Pixels beyond the edge count as 0. Each 8x8 tile of
//          the result is the matrix product of the picture's tile with itself.
// Tunable: IMAGE, 1 if the picture is a one-channel image and not a buffer.

#ifndef KERNELS_TILE_LOAD_H
#define KERNELS_TILE_LOAD_H

#include "hints.h"

#define TILE 8

#if defined(IMAGE) && IMAGE
#define PICTURE read_only image2d_t
constant sampler_t zero_border =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

INLINE float pixel_at(PICTURE picture, int x, int y, int width, int height) {
  return read_imagef(picture, zero_border, (int2)(x, y)).x;
}
#else
#define PICTURE global const float* restrict

INLINE float pixel_at(PICTURE picture, int x, int y, int width, int height) {
  return x < width && y < height ? picture[y * width + x] : 0.0f;
}
#endif

INLINE float square_at(local const float* tile, int column, int row) {
  float sum = 0.0f;
#pragma unroll
  for (int k = 0; k < TILE; ++k) sum += tile[row * TILE + k] * tile[k * TILE + column];
  return sum;
}

#endif
