// sums[i] = values[0] + ... + values[i], modulo 2^32, sixteen sums an iteration.
//
// Layout:   n unsigned integers in each buffer.
// Requires: one work-item; buffers that do not overlap. Any n.
// Partner:  unrolling prefix_sum.cl would put sixteen additions between one total and the next.
//           Here a word is scanned on its own first, which leaves one.

#include "../fpga.h"
#include "../lanes.h"

FPGA_SINGLE_WORK_ITEM
kernel void prefix_sum_wide(global uint* restrict sums, global const uint* restrict values,
                            uint n) {
  uint total = 0;
  for (uint word = 0; word < n / 16; ++word) {
    const uint16 scanned = scan_lanes(((global const uint16*)values)[word]);
    ((global uint16*)sums)[word] = total + scanned;
    total += scanned.sf;
  }
  for (uint i = n / 16 * 16; i < n; ++i) {
    total += values[i];
    sums[i] = total;
  }
}
