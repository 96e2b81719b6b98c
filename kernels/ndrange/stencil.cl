// A five-point stencil with one work-item for each cell.
//
// Layout:   `height` rows of `width` floats in each grid. Cells outside it are zero.
// Requires: width by height work-items or more; grids that do not overlap. Any size.
// Partner:  swi/stencil.cl keeps two rows in line buffers; here every neighbour comes from global
//           memory, and the cache does the keeping.

#include "../stencil.h"

kernel void stencil(global float* restrict next, global const float* restrict grid, int width,
                    int height) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x < width && y < height) next[y * width + x] = diffuse_at(grid, x, y, width, height);
}
