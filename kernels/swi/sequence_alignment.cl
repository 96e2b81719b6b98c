// scores[j] = the best global alignment of the whole query with the target's first j + 1 letters.
//
// Layout:   m letters of query and n of target, a byte each; n scores, the table's last row.
// Requires: one work-item. Any m and n.
// Tunable:  STRIP, the rows whose column is kept on chip. A longer query is done strip by strip.
// Partner:  ndrange/sequence_alignment.cl must find cells that do not depend on each other; here
//           the cell above is simply the last iteration's result.

#include "../alignment.h"
#include "../fpga.h"

#ifndef STRIP
#define STRIP 512
#endif

FPGA_SINGLE_WORK_ITEM
kernel void sequence_alignment(global int* restrict scores, global const uchar* restrict query,
                               global const uchar* restrict target, int m, int n) {
  uchar letters[STRIP];
  int column[STRIP];
  for (int top = 0; top < m; top += STRIP) {
    const int rows = min(STRIP, m - top);
    for (int row = 0; row < rows; ++row) {
      letters[row] = query[top + row];
      column[row] = -GAP * (top + row + 1);
    }

    int corner = -GAP * top;
    for (int j = 0; j < n; ++j) {
      const uchar letter = target[j];
      int diagonal = corner;
      int up = top > 0 ? scores[j] : -GAP * (j + 1);
      corner = up;
      for (int row = 0; row < rows; ++row) {
        const int left = column[row];
        up = BEST_SCORE(diagonal, up, left, letters[row] == letter ? MATCH : MISMATCH);
        column[row] = up;
        diagonal = left;
      }
      scores[j] = up;
    }
  }
}
