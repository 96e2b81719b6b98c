// scores[j] = the best global alignment of the whole query with the target's first j + 1 letters.
//
// Layout:   m letters of query and n of target, a byte each; n scores, the table's last row.
//           `waves` holds the last three anti-diagonals, each of m + 1 scores.
// Requires: a launch of m + 1 work-items or more for each `wave` from 0 to m + n. Any m and n.
// Partner:  swi/sequence_alignment.cl visits the cells in turn; here a launch fills those with
//           i + j = wave, which do not depend on each other.

#include "../alignment.h"

kernel void sequence_alignment(global int* restrict scores, global int* restrict waves,
                               global const uchar* restrict query,
                               global const uchar* restrict target, int m, int n, int wave) {
  const int i = get_global_id(0);
  const int j = wave - i;
  if (i > m || j < 0 || j > n) return;

  int score = -GAP * wave;
  if (i > 0 && j > 0) {
    global const int* last = waves + (wave - 1) % 3 * (m + 1);
    global const int* before_last = waves + (wave - 2) % 3 * (m + 1);
    score = BEST_SCORE(before_last[i - 1], last[i - 1], last[i],
                       query[i - 1] == target[j - 1] ? MATCH : MISMATCH);
    if (i == m) scores[j - 1] = score;
  }
  waves[wave % 3 * (m + 1) + i] = score;
}
