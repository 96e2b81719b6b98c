// Squares each 8x8 tile in registers, eight values at a time.
//
// Layout:   see tile_load.h. The picture is a buffer.
// Requires: one work-item. Any size.
// Partner:  ndrange/tile_load_tuned.cl has a work-item for each tile.

#include "../fpga.h"
#include "../tile_load_tuned.h"

FPGA_SINGLE_WORK_ITEM
__attribute__((reqd_work_group_size(1, 1, 1))) kernel void tile_load(
    global float* restrict result, global const float* restrict picture, int width, int height) {
  FPGA_LOOP_COALESCE
  for (int top = 0; top < height; top += TILE) {
    for (int left = 0; left < width; left += TILE)
      square_tile(result, picture, left, top, width, height);
  }
}
