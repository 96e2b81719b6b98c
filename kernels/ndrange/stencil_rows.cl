// A five-point stencil in which a work-item sweeps whole rows with vectors. Suits a CPU.
//
// Layout:   `height` rows of `width` floats in each grid. Cells outside it are zero.
// Requires: ceil(height / rows) work-items; grids that do not overlap. Any size.
// Tunable:  AHEAD, how many cells early a line is prefetched.
// Partner:  stencil.cl tests for the border at every cell; here a core reads long runs, finds the
//           two rows above in its cache, and writes past the cache.

#include "../fpga.h"
#include "../lanes.h"
#include "../stencil.h"

#ifndef AHEAD
#define AHEAD 2048
#endif

__attribute__((reqd_work_group_size(1, 1, 1))) OWN_VECTORS kernel void stencil_rows(
    global float* restrict next, global const float* restrict grid, int width, int height,
    int rows) {
  const int top = get_global_id(0) * rows;
  const float16 zeros = 0.0f;
  for (int y = top; y < min(top + rows, height); ++y) {
    global const float* row = grid + y * width;
    // A streaming store needs an aligned address, and a row may start anywhere.
    const int lead = min(-(y * width) & 15, width);
    int x = 0;
    for (; x < lead; ++x) next[y * width + x] = diffuse_at(grid, x, y, width, height);
    for (; x + 16 <= width; x += 16) {
      PREFETCH(grid + min((y + 1) * width + x + AHEAD, width * height - 1));
      const float16 north = y > 0 ? vload16(0, row - width + x) : zeros;
      const float16 south = y + 1 < height ? vload16(0, row + width + x) : zeros;
      const float16 cells = DIFFUSE(vload16(0, row + x), north, south,
                                    load_lanes(row, x - 1, width), load_lanes(row, x + 1, width));
      STORE_STREAMING(cells, (global float16*)(next + y * width + x));
    }
    for (; x < width; ++x) next[y * width + x] = diffuse_at(grid, x, y, width, height);
  }
}
