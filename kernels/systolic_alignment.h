// A systolic array for sequence alignment: sixteen processing elements, one for each row.

#ifndef KERNELS_SYSTOLIC_ALIGNMENT_H
#define KERNELS_SYSTOLIC_ALIGNMENT_H

#include "alignment.h"
#include "fpga.h"
#include "hints.h"

#define ELEMENTS (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)

// Each element hands its value to the next, and the first takes `entering`.
INLINE int16 pass_down(int entering, int16 values) {
  return (int16)(entering, values.s012, values.s3456, values.s789abcde);
}

// Advances `scores`, over `columns` columns, from row `top` of the table to row top + 16, or to row
// m if that is sooner. `edge` is the column to the left of those rows, and `corner` the score above
// it. Returns their last column.
INLINE int16 sweep_rows(global int* scores, global const uchar* query, global const uchar* target,
                        int top, int m, int columns, int16 edge, int corner) {
  int own[16];
#pragma unroll
  for (int row = 0; row < 16; ++row) own[row] = query[min(top + row, m - 1)];
  const int16 letters = vload16(0, own);
  const int16 past_query = top + ELEMENTS >= m;

  int16 latest = edge;
  int16 diagonal = pass_down(corner, edge);
  int16 passing = 0;
  // Element e works on column step - e. A score is read fifteen steps before it is replaced.
  FPGA_IVDEP
  for (int step = 0; step < columns + 15; ++step) {
    passing = pass_down(step < columns ? target[step] : 0, passing);
    const int16 up = pass_down(step < columns ? scores[step] : 0, latest);
    const int16 reward = select((int16)(MISMATCH), (int16)(MATCH), letters == passing);
    const int16 best = select(BEST_SCORE(diagonal, up, latest, reward), up, past_query);
    latest = select(latest, best, (ELEMENTS <= step) & (ELEMENTS > step - columns));
    diagonal = up;
    if (step >= 15) scores[step - 15] = latest.sf;
  }
  return latest;
}

#endif
