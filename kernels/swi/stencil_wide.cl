// A five-point stencil that streams the grid through line buffers, sixteen cells an iteration.
//
// Layout:   `height` rows of `width` floats in each grid. Cells outside it are zero.
// Requires: one work-item; grids that do not overlap. Any size.
// Tunable:  STRIP, the columns kept on chip: a multiple of 16.
// Partner:  stencil.cl moves a cell in each cycle; this moves a whole word of the memory bank.

#include "../fpga.h"
#include "../lanes.h"
#include "../stencil.h"

#ifndef STRIP
#define STRIP 1024
#endif

FPGA_SINGLE_WORK_ITEM
kernel void stencil_wide(global float* restrict next, global const float* restrict grid, int width,
                         int height) {
  float16 older[STRIP / 16 + 2];
  float16 newer[STRIP / 16 + 2];
  const float16 zeros = 0.0f;
  for (int left = 0; left < width; left += STRIP) {
    const int slots = (min(STRIP, width - left) + 15) / 16 + 2;
    // Output lags input by a row and a word.
    for (int y = 0; y <= height; ++y) {
      float16 north = zeros, south = zeros, centre = zeros;
      float before = 0.0f;
      for (int slot = 0; slot < slots; ++slot) {
        const int x = left + 16 * (slot - 1);
        const float16 above_after = y >= 2 ? older[slot] : zeros;
        const float16 after = y >= 1 ? newer[slot] : zeros;
        const float16 below_after = y < height ? load_lanes(grid + y * width, x, width) : zeros;
        older[slot] = after;
        newer[slot] = below_after;

        if (y >= 1 && slot >= 2) {
          const float16 west = (float16)(before, centre.s012, centre.s3456, centre.s789abcde);
          const float16 east = (float16)(centre.s12345678, centre.s9abc, centre.sdef, after.s0);
          store_lanes(DIFFUSE(centre, north, south, west, east), next + (y - 1) * width, x - 16,
                      width);
        }
        before = centre.sf;
        centre = after;
        north = above_after;
        south = below_after;
      }
    }
  }
}
