// sums[i] = values[0] + ... + values[i], modulo 2^32.
//
// Layout:   n unsigned integers in each buffer.
// Requires: one work-item; buffers that do not overlap. Any n.
// Partner:  ndrange/prefix_sum.cl needs three launches to pass totals between groups; here the
//           total is a register. An integer addition takes one cycle, so the loop has II 1.

#include "../fpga.h"

FPGA_SINGLE_WORK_ITEM
kernel void prefix_sum(global uint* restrict sums, global const uint* restrict values, uint n) {
  uint total = 0;
  for (uint i = 0; i < n; ++i) {
    total += values[i];
    sums[i] = total;
  }
}
