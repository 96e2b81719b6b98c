// sums[i] = values[0] + ... + values[i], modulo 2^32, a long run for each work-item. Suits a CPU.
//
// Layout:   n unsigned integers in and out, and one total for each work-item.
// Requires: total_chunks, then scan_chunks, each on ceil(n / chunk) work-items: a few for each
//           core. Buffers that do not overlap. Any n and chunk.
// Partner:  prefix_sum.cl scans in local memory between barriers; here each core runs the loop of
//           swi/prefix_sum_wide.cl, at the price of reading the values twice.

#include "../lanes.h"

__attribute__((reqd_work_group_size(1, 1, 1))) OWN_VECTORS kernel void total_chunks(
    global uint* restrict totals, global const uint* restrict values, uint n, uint chunk) {
  uint i = get_global_id(0) * chunk;
  const uint end = min(i + chunk, n);
  uint16 lanes = 0;
  for (; i + 16 <= end; i += 16) lanes += vload16(0, values + i);
  uint total = scan_lanes(lanes).sf;
  for (; i < end; ++i) total += values[i];
  totals[get_global_id(0)] = total;
}

__attribute__((reqd_work_group_size(1, 1, 1))) OWN_VECTORS kernel void scan_chunks(
    global uint* restrict sums, global const uint* restrict totals,
    global const uint* restrict values, uint n, uint chunk) {
  uint total = 0;
  for (uint earlier = 0; earlier < get_global_id(0); ++earlier) total += totals[earlier];

  uint i = get_global_id(0) * chunk;
  const uint end = min(i + chunk, n);
  for (; i + 16 <= end; i += 16) {
    const uint16 scanned = scan_lanes(vload16(0, values + i));
    vstore16(total + scanned, 0, sums + i);
    total += scanned.sf;
  }
  for (; i < end; ++i) {
    total += values[i];
    sums[i] = total;
  }
}
