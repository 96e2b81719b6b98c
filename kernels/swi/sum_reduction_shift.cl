// sum[0] = values[0] + ... + values[n - 1], with the accumulator spread over a shift register.
//
// Layout:   n floats.
// Requires: one work-item. Any n.
// Tunable:  DEPTH, the register's length: at least the adder's latency in cycles.
// Partner:  in sum_reduction.cl an addition needs the last result; here it needs the one from DEPTH
//           iterations ago, which lets the loop reach II 1.

#include "../fpga.h"

#ifndef DEPTH
#define DEPTH 12
#endif

FPGA_SINGLE_WORK_ITEM
kernel void sum_reduction_shift(global float* restrict sum, global const float* restrict values,
                                uint n) {
  float partial[DEPTH] = {0.0f};
  for (uint i = 0; i < n; ++i) {
    const float newest = partial[0] + values[i];
#pragma unroll
    for (int stage = 0; stage < DEPTH - 1; ++stage) partial[stage] = partial[stage + 1];
    partial[DEPTH - 1] = newest;
  }

  float total = 0.0f;
#pragma unroll
  for (int stage = 0; stage < DEPTH; ++stage) total += partial[stage];
  *sum = total;
}
