// A five-point stencil that streams the grid through two line buffers.
//
// Layout:   `height` rows of `width` floats in each grid. Cells outside it are zero.
// Requires: one work-item; grids that do not overlap. Any size.
// Tunable:  STRIP, the columns kept on chip. A wider grid is done strip by strip.
// Partner:  ndrange/stencil.cl reads each cell five times; here it is read once, and waits on chip
//           until the row below it arrives.

#include "../fpga.h"
#include "../stencil.h"

#ifndef STRIP
#define STRIP 1024
#endif

FPGA_SINGLE_WORK_ITEM
kernel void stencil(global float* restrict next, global const float* restrict grid, int width,
                    int height) {
  float older[STRIP + 2];
  float newer[STRIP + 2];
  for (int left = 0; left < width; left += STRIP) {
    const int slots = min(STRIP, width - left) + 2;
    // Output lags input by a row and a column: reading (x, y) completes (x - 1, y - 1).
    for (int y = 0; y <= height; ++y) {
      float north = 0.0f, south = 0.0f, west = 0.0f, centre = 0.0f;
      for (int slot = 0; slot < slots; ++slot) {
        const int x = left + slot - 1;
        const float north_east = y >= 2 ? older[slot] : 0.0f;
        const float east = y >= 1 ? newer[slot] : 0.0f;
        const float south_east = cell_at(grid, x, y, width, height);
        older[slot] = east;
        newer[slot] = south_east;

        if (y >= 1 && slot >= 2) {
          next[(y - 1) * width + x - 1] = DIFFUSE(centre, north, south, west, east);
        }
        west = centre;
        centre = east;
        north = north_east;
        south = south_east;
      }
    }
  }
}
