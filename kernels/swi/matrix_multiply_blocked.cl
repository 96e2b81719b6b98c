// c = a * b, with 256 multipliers around a block of b that stays in registers.
//
// Layout:   row-major floats: a is m by k, b is k by n, c is m by n.
// Requires: one work-item; c overlaps neither input. Any sizes.
// Tunable:  ROWS of c that are accumulated on chip. More rows spread the cost of loading a block.
// Partner:  matrix_multiply.cl makes two loads for each product, and waits for each addition. Here
//           an iteration makes one load for 256 products, and the next works on another row: II 1.

#include "../fpga.h"
#include "../lanes.h"

#ifndef ROWS
#define ROWS 128
#endif

FPGA_SINGLE_WORK_ITEM
kernel void matrix_multiply_blocked(global float* restrict c, global const float* restrict a,
                                    global const float* restrict b, int m, int n, int k) {
  float16 totals[ROWS];
  float16 block[16] = {0.0f};
  const float16 zeros = 0.0f;
  for (int top = 0; top < m; top += ROWS) {
    const int rows = min(ROWS, m - top);
    for (int left = 0; left < n; left += 16) {
      for (int depth = 0; depth < k; depth += 16) {
        // Shifting the block in needs one memory port, and no multiplexer on the registers.
        for (int i = depth; i < depth + 16; ++i) {
#pragma unroll
          for (int stage = 0; stage < 15; ++stage) block[stage] = block[stage + 1];
          block[15] = i < k ? load_lanes(b + i * n, left, n) : zeros;
        }
        for (int row = 0; row < rows; ++row) {
          float factors[16];
          vstore16(load_lanes(a + (top + row) * k, depth, k), 0, factors);
          float16 total = depth > 0 ? totals[row] : zeros;
#pragma unroll
          for (int i = 0; i < 16; ++i) total += factors[i] * block[i];
          totals[row] = total;
        }
      }
      for (int row = 0; row < rows; ++row) store_lanes(totals[row], c + (top + row) * n, left, n);
    }
  }
}
