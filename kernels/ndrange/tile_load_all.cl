// Squares each 8x8 tile, after every work-item has loaded all 64 of its values.
//
// Layout:   see tile_load.h.
// Requires: a work-item for each pixel, rounded up to groups of 8x8. Any size.
// Tunable:  IMAGE; LOAD, one of
//             SAME_PLACE  FLAWED: all store to one tile, which is a data race
//             VOLATILE    FLAWED: the same, with an index that the compiler must leave alone
//             OWN_PLACE   each stores to a tile of its own
//             BARRIERS    all store to one tile, each a different value between two barriers
// Partner:  tile_load.cl loads each value once.

#include "../tile_load.h"

#define SAME_PLACE 1
#define VOLATILE 2
#define OWN_PLACE 3
#define BARRIERS 4

#ifndef LOAD
#define LOAD OWN_PLACE
#endif

#if LOAD == VOLATILE
typedef volatile int Index;
#else
typedef int Index;
#endif

#define VALUES (TILE * TILE)
// An odd distance between tiles puts neighbours' stores in different banks.
#define TILE_DISTANCE (VALUES + 1)

__attribute__((reqd_work_group_size(TILE, TILE, 1))) kernel void tile_load(
    global float* restrict result, PICTURE picture, int width, int height) {
  local float tiles[(LOAD == OWN_PLACE ? VALUES : 1) * TILE_DISTANCE];
  const int column = get_local_id(0), row = get_local_id(1);
  const int left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;
  const int item = row * TILE + column;
  local float* tile = tiles + (LOAD == OWN_PLACE ? item * TILE_DISTANCE : 0);

  for (Index step = 0; step < VALUES; ++step) {
    const uint i = LOAD == BARRIERS ? (step + item) % VALUES : step;
    tile[i] = pixel_at(picture, left + i % TILE, top + i / TILE, width, height);
#if LOAD == BARRIERS
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
  }
#if LOAD == SAME_PLACE || LOAD == VOLATILE
  barrier(CLK_LOCAL_MEM_FENCE);
#endif

  const int x = left + column, y = top + row;
  if (x < width && y < height) result[y * width + x] = square_at(tile, column, row);
}
