// scores[j] = the best global alignment of the whole query with the target's first j + 1 letters.
// A group fills a square tile of the table, with a work-item for each row. Suits a GPU.
//
// Layout:   m letters of query and n of target, a byte each; n scores, the table's last row.
//           `edges` holds two scores for each row of each tile: to its left, and above that.
// Requires: a launch of ceil(m / TILE) groups for each `wave` of tiles, from 0 to
//           ceil(m / TILE) + ceil(n / TILE) - 2. Any m and n.
// Tunable:  TILE, the side of a tile and the group's size.
// Partner:  sequence_alignment.cl pays a launch for each anti-diagonal; here most cost a barrier.

#include "../alignment.h"

#ifndef TILE
#define TILE 128
#endif

__attribute__((reqd_work_group_size(TILE, 1, 1))) kernel void sequence_alignment_tiled(
    global int* restrict scores, global int2* restrict edges, global const uchar* restrict query,
    global const uchar* restrict target, int m, int n, int wave) {
  local int above[TILE];
  local uchar letters[TILE];
  local int handed[2][TILE];
  const int row = get_local_id(0);
  const int top = get_group_id(0) * TILE;
  const int first = wave * TILE - top;
  // A group with no tile in this wave has no columns and no steps.
  const int columns = first < 0 ? 0 : clamp(n - first, 0, TILE);
  const int rows = min(TILE, m - top);
  const int steps = columns > 0 ? rows + columns - 1 : 0;
  const bool has_row = columns > 0 && row < rows;

  if (row < columns) {
    above[row] = top > 0 ? scores[first + row] : -GAP * (first + row + 1);
    letters[row] = target[first + row];
  }
  const uchar letter = has_row ? query[top + row] : 0;
  int left = -GAP * (top + row + 1);
  int diagonal = -GAP * (top + row);
  if (has_row && first > 0) {
    left = edges[top + row].x;
    diagonal = edges[top + row].y;
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

  for (int step = 0; step < steps; ++step) {
    const int column = step - row;
    if (has_row && column >= 0 && column < columns) {
      const int up = row > 0 ? handed[~step & 1][row - 1] : above[column];
      left = BEST_SCORE(diagonal, up, left, letter == letters[column] ? MATCH : MISMATCH);
      diagonal = up;
      handed[step & 1][row] = left;
      if (row == rows - 1) scores[first + column] = left;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (has_row) edges[top + row] = (int2)(left, diagonal);
}
