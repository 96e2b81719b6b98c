// scores[j] = the best global alignment of the whole query with the target's first j + 1 letters.
//
// Layout:   m letters of query and n of target, a byte each; n scores, the table's last row.
// Requires: one work-item. Any m and n.
// Partner:  sequence_alignment.cl fills a cell in each iteration; here the target flows through a
//           systolic array that fills sixteen, along an anti-diagonal.

#include "../systolic_alignment.h"

FPGA_SINGLE_WORK_ITEM
kernel void sequence_alignment_systolic(global int* restrict scores,
                                        global const uchar* restrict query,
                                        global const uchar* restrict target, int m, int n) {
  for (int j = 0; j < n; ++j) scores[j] = -GAP * (j + 1);
  for (int top = 0; top < m; top += 16) {
    sweep_rows(scores, query, target, top, m, n, -GAP * (top + 1 + ELEMENTS), -GAP * top);
  }
}
