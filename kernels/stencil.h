// One explicit step of heat diffusion, for scalars or vectors.

#ifndef KERNELS_STENCIL_H
#define KERNELS_STENCIL_H

#include "hints.h"

#define DIFFUSE(centre, north, south, west, east) \
  (0.6f * (centre) + 0.1f * (((north) + (south)) + ((west) + (east))))

// Cells outside the grid are zero.
INLINE float cell_at(global const float* grid, int x, int y, int width, int height) {
  return x >= 0 && x < width && y >= 0 && y < height ? grid[y * width + x] : 0.0f;
}

INLINE float diffuse_at(global const float* grid, int x, int y, int width, int height) {
  return DIFFUSE(grid[y * width + x], cell_at(grid, x, y - 1, width, height),
                 cell_at(grid, x, y + 1, width, height), cell_at(grid, x - 1, y, width, height),
                 cell_at(grid, x + 1, y, width, height));
}

#endif
