// scores[j] = the best global alignment of the whole query with the target's first j + 1 letters.
// A work-item fills a square tile of the table with vectors. Suits a CPU.
//
// Layout:   m letters of query and n of target, a byte each; n scores, the table's last row.
//           `edges` holds two scores for each row of each tile: the column to its left, and
//           corners.
// Requires: a launch of ceil(m / tile) work-items for each `wave` of tiles, from 0 to
//           ceil(m / tile) + ceil(n / tile) - 2; `tile` a multiple of 16. Any m and n.
// Partner:  swi/sequence_alignment_systolic.cl sweeps the whole table with one array; here the
//           tiles of an anti-diagonal have one each.

#include "../systolic_alignment.h"

__attribute__((reqd_work_group_size(1, 1, 1))) OWN_VECTORS kernel void sequence_alignment_vectors(
    global int* restrict scores, global int* restrict edges, global const uchar* restrict query,
    global const uchar* restrict target, int m, int n, int wave, int tile) {
  const int first_row = get_global_id(0) * tile;
  const int first = wave * tile - first_row;
  if (first < 0 || first >= n) return;
  const int columns = min(tile, n - first);
  if (first_row == 0) {
    for (int j = first; j < first + columns; ++j) scores[j] = -GAP * (j + 1);
  }

  for (int top = first_row; top < min(first_row + tile, m); top += 16) {
    global int* saved = edges + 2 * top;
    const int16 edge = first > 0 ? vload16(0, saved) : -GAP * (top + 1 + ELEMENTS);
    const int corner = first > 0 ? saved[16] : -GAP * top;
    saved[16] = scores[first + columns - 1];
    vstore16(sweep_rows(scores + first, query, target + first, top, m, columns, edge, corner), 0,
             saved);
  }
}
