// c = a * b: a work-item makes a panel of c, 32 columns wide, with vectors. Suits a CPU.
//
// Layout:   row-major floats: a is m by k, b is k by n, c is m by n.
// Requires: ceil(n / 32) by ceil(m / panel_rows) work-items; c overlaps neither input. Any sizes.
// Tunable:  DEPTH, the rows of b that are packed at once, 128 bytes each: they should fit the first
//           cache. ROWS of c that are held in vector registers, two registers each.
// Partner:  matrix_multiply.cl walks down a column of b, a cache line for each product. Here b is
//           packed, and a load from it serves ROWS vector products.

#include "../lanes.h"

#ifndef DEPTH
#define DEPTH 192
#endif
#ifndef ROWS
#define ROWS 8
#endif

__attribute__((reqd_work_group_size(1, 1, 1))) OWN_VECTORS kernel void matrix_multiply_panels(
    global float* restrict c, global const float* restrict a, global const float* restrict b, int m,
    int n, int k, int panel_rows) {
  local float16 packed[DEPTH][2];
  const int left = get_global_id(0) * 32;
  const int first = get_global_id(1) * panel_rows;
  const int end = min(first + panel_rows, m);
  const float16 zeros = 0.0f;

  for (int depth = 0; depth < k; depth += DEPTH) {
    const int count = min(DEPTH, k - depth);
    for (int i = 0; i < count; ++i) {
      packed[i][0] = load_lanes(b + (depth + i) * n, left, n);
      packed[i][1] = load_lanes(b + (depth + i) * n, left + 16, n);
    }
    for (int top = first; top < end; top += ROWS) {
      float16 totals[ROWS][2];
      global const float* factors[ROWS];
#pragma unroll
      for (int row = 0; row < ROWS; ++row) {
        // Rows past the end repeat the last, which keeps tests out of the inner loop.
        const int y = min(top + row, end - 1);
        factors[row] = a + y * k + depth;
        totals[row][0] = depth > 0 ? load_lanes(c + y * n, left, n) : zeros;
        totals[row][1] = depth > 0 ? load_lanes(c + y * n, left + 16, n) : zeros;
      }
      for (int i = 0; i < count; ++i) {
#pragma unroll
        for (int row = 0; row < ROWS; ++row) {
          totals[row][0] += factors[row][i] * packed[i][0];
          totals[row][1] += factors[row][i] * packed[i][1];
        }
      }
#pragma unroll
      for (int row = 0; row < ROWS; ++row) {
        if (top + row < end) {
          store_lanes(totals[row][0], c + (top + row) * n, left, n);
          store_lanes(totals[row][1], c + (top + row) * n, left + 16, n);
        }
      }
    }
  }
}
