// A five-point stencil in which a work-item keeps 4 by ROWS cells in registers. Suits a GPU.
//
// Layout:   `height` rows of `width` floats in each grid. Cells outside it are zero.
// Requires: ceil(width / 4) by ceil(height / ROWS) work-items or more; grids that do not overlap.
//           Any size; the fast path needs a width that is a multiple of 4.
// Tunable:  ROWS for each work-item.
// Partner:  stencil.cl has 4 new bytes in flight for each work-item, too few to hide the memory's
//           latency; this has 16 * ROWS.

#include "../stencil.h"

#ifndef ROWS
#define ROWS 2
#endif

OWN_VECTORS
kernel void stencil_registers(global float* restrict next, global const float* restrict grid,
                              int width, int height) {
  const int left = 4 * get_global_id(0);
  const int top = ROWS * get_global_id(1);
  if (left >= width) return;
  if (width % 4 != 0 || top + ROWS > height) {
    for (int y = top; y < min(top + ROWS, height); ++y) {
      for (int x = left; x < min(left + 4, width); ++x) {
        next[y * width + x] = diffuse_at(grid, x, y, width, height);
      }
    }
    return;
  }

  float4 rows[ROWS + 2];
#pragma unroll
  for (int row = 0; row < ROWS + 2; ++row) {
    const int y = top + row - 1;
    rows[row] = y >= 0 && y < height ? *(global const float4*)(grid + y * width + left) : 0.0f;
  }
#pragma unroll
  for (int row = 1; row <= ROWS; ++row) {
    const int at = (top + row - 1) * width + left;
    const float4 west = (float4)(left > 0 ? grid[at - 1] : 0.0f, rows[row].xyz);
    const float4 east = (float4)(rows[row].yzw, left + 4 < width ? grid[at + 4] : 0.0f);
    *(global float4*)(next + at) = DIFFUSE(rows[row], rows[row - 1], rows[row + 1], west, east);
  }
}
