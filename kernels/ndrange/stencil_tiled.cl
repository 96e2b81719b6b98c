// A five-point stencil that stages a tile and its halo in local memory.
//
// Layout:   `height` rows of `width` floats in each grid. Cells outside it are zero.
// Requires: width by height work-items or more; grids that do not overlap. Any size.
// Tunable:  TILE_WIDTH and TILE_HEIGHT, the group's size.
// Partner:  stencil.cl reads its neighbours from global memory; here they come from the tile.

#include "../stencil.h"

#ifndef TILE_WIDTH
#define TILE_WIDTH 32
#endif
#ifndef TILE_HEIGHT
#define TILE_HEIGHT 8
#endif

__attribute__((reqd_work_group_size(TILE_WIDTH, TILE_HEIGHT, 1))) kernel void stencil_tiled(
    global float* restrict next, global const float* restrict grid, int width, int height) {
  local float tile[TILE_HEIGHT + 2][TILE_WIDTH + 2];
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  const int column = get_local_id(0) + 1;
  const int row = get_local_id(1) + 1;

  tile[row][column] = cell_at(grid, x, y, width, height);
  if (row == 1) tile[0][column] = cell_at(grid, x, y - 1, width, height);
  if (row == TILE_HEIGHT) tile[row + 1][column] = cell_at(grid, x, y + 1, width, height);
  if (column == 1) tile[row][0] = cell_at(grid, x - 1, y, width, height);
  if (column == TILE_WIDTH) tile[row][column + 1] = cell_at(grid, x + 1, y, width, height);
  barrier(CLK_LOCAL_MEM_FENCE);

  if (x < width && y < height) {
    next[y * width + x] = DIFFUSE(tile[row][column], tile[row - 1][column], tile[row + 1][column],
                                  tile[row][column - 1], tile[row][column + 1]);
  }
}
