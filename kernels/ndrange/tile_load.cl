// Loads each 8x8 tile into local memory, one value for each work-item, and squares it.
//
// Layout:   see tile_load.h.
// Requires: a work-item for each pixel, rounded up to groups of 8x8. Any size.
// Tunable:  IMAGE.
// Partner:  swi/tile_load.cl loops over the tiles and their pixels.

#include "../tile_load.h"

__attribute__((reqd_work_group_size(TILE, TILE, 1))) kernel void tile_load(
    global float* restrict result, PICTURE picture, int width, int height) {
  local float tile[TILE * TILE];
  const int x = get_global_id(0), y = get_global_id(1);
  const int column = get_local_id(0), row = get_local_id(1);

  tile[row * TILE + column] = pixel_at(picture, x, y, width, height);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (x < width && y < height) result[y * width + x] = square_at(tile, column, row);
}
