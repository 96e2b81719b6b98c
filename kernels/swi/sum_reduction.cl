// sum[0] = values[0] + ... + values[n - 1], with one accumulator.
//
// Layout:   n floats.
// Requires: one work-item. Any n.
// Partner:  ndrange/sum_reduction.cl adds in a tree; here each addition waits for the one before.
//           Without a hard accumulator, the loop's II is the adder's latency.

#include "../fpga.h"

FPGA_SINGLE_WORK_ITEM
kernel void sum_reduction(global float* restrict sum, global const float* restrict values, uint n) {
  float total = 0.0f;
  for (uint i = 0; i < n; ++i) total += values[i];
  *sum = total;
}
