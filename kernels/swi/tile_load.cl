// Loads each 8x8 tile into local memory, and squares it.
//
// Layout:   see tile_load.h.
// Requires: one work-item. Any size.
// Tunable:  IMAGE.
// Partner:  ndrange/tile_load.cl has a group for each tile and a work-item for each pixel.

#include "../fpga.h"
#include "../tile_load.h"

FPGA_SINGLE_WORK_ITEM
__attribute__((reqd_work_group_size(1, 1, 1))) kernel void tile_load(global float* restrict result,
                                                                     PICTURE picture, int width,
                                                                     int height) {
  local float tile[TILE * TILE];
  FPGA_LOOP_COALESCE
  for (int top = 0; top < height; top += TILE) {
    for (int left = 0; left < width; left += TILE) {
      for (int i = 0; i < TILE * TILE; ++i) {
        tile[i] = pixel_at(picture, left + i % TILE, top + i / TILE, width, height);
      }
      for (int i = 0; i < TILE * TILE; ++i) {
        const int x = left + i % TILE, y = top + i / TILE;
        if (x < width && y < height) result[y * width + x] = square_at(tile, i % TILE, i / TILE);
      }
    }
  }
}
