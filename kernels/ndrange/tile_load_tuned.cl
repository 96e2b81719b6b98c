// Squares each 8x8 tile in the registers of one work-item: no local memory and no barrier.
//
// Layout:   see tile_load.h. The picture is a buffer.
// Requires: a work-item for each tile, rounded up to groups of 32x1. Any size.
// Partner:  swi/tile_load_tuned.cl loops over the tiles.

#include "../tile_load_tuned.h"

OWN_VECTORS
__attribute__((reqd_work_group_size(32, 1, 1))) kernel void tile_load(
    global float* restrict result, global const float* restrict picture, int width, int height) {
  const int left = get_global_id(0) * TILE, top = get_global_id(1) * TILE;
  if (left < width) square_tile(result, picture, left, top, width, height);
}
