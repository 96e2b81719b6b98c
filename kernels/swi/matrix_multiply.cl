// c = a * b, with three nested loops.
//
// Layout:   row-major floats: a is m by k, b is k by n, c is m by n.
// Requires: one work-item; c overlaps neither input. Any sizes.
// Partner:  ndrange/matrix_multiply.cl takes the row and column from its ids; here loops count
//           them.

#include "../fpga.h"

FPGA_SINGLE_WORK_ITEM
kernel void matrix_multiply(global float* restrict c, global const float* restrict a,
                            global const float* restrict b, int m, int n, int k) {
  for (int row = 0; row < m; ++row) {
    for (int column = 0; column < n; ++column) {
      float total = 0.0f;
      for (int i = 0; i < k; ++i) total += a[row * k + i] * b[i * n + column];
      c[row * n + column] = total;
    }
  }
}
