// sum[0] = values[0] + ... + values[n - 1], sixteen values an iteration.
//
// Layout:   n floats.
// Requires: one work-item. Any n.
// Tunable:  DEPTH, the shift register's length: at least the adder's latency in cycles.
// Partner:  sum_reduction_shift.cl reads 4 bytes a cycle; this reads the 64 that a memory bank
//           gives.

#include "../fpga.h"
#include "../lanes.h"

#ifndef DEPTH
#define DEPTH 12
#endif

FPGA_SINGLE_WORK_ITEM
kernel void sum_reduction_wide(global float* restrict sum, global const float* restrict values,
                               uint n) {
  float partial[DEPTH] = {0.0f};
  for (uint word = 0; word < n / 16; ++word) {
    const float newest = partial[0] + sum_lanes(((global const float16*)values)[word]);
#pragma unroll
    for (int stage = 0; stage < DEPTH - 1; ++stage) partial[stage] = partial[stage + 1];
    partial[DEPTH - 1] = newest;
  }

  float total = 0.0f;
#pragma unroll
  for (int stage = 0; stage < DEPTH; ++stage) total += partial[stage];
  for (uint i = n / 16 * 16; i < n; ++i) total += values[i];
  *sum = total;
}
