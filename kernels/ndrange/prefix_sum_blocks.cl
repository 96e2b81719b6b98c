// sums[i] = values[0] + ... + values[i], modulo 2^32, sixteen for each work-item. Suits a GPU.
//
// Layout:   n unsigned integers in and out, and one total for each group.
// Requires: total_blocks, then scan_blocks, each on ceil(n / 16) work-items or more; buffers that
//           do not overlap. Any n, but each group adds up the totals before it, so the cost of that
//           grows with n squared and overtakes the rest near n = 2^25.
// Tunable:  GROUP, the group's size: a power of two.
// Partner:  prefix_sum.cl writes the sums twice and scans a group for each GROUP values; this
//           writes them once, scans a sixteenth as often, and saves a launch.

#include "../group.h"
#include "../lanes.h"

INLINE uint16 load_word(global const uint* values, uint word, uint n) {
  if (word < n / 16) return ((global const uint16*)values)[word];
  uint lanes[16];
#pragma unroll
  for (uint lane = 0; lane < 16; ++lane) {
    lanes[lane] = 16 * word + lane < n ? values[16 * word + lane] : 0;
  }
  return vload16(0, lanes);
}

__attribute__((reqd_work_group_size(GROUP, 1, 1))) OWN_VECTORS kernel void total_blocks(
    global uint* restrict totals, global const uint* restrict values, uint n) {
  local uint shared[GROUP];
  const uint sum = scan_group(scan_lanes(load_word(values, get_global_id(0), n)).sf, shared);
  if (get_local_id(0) == GROUP - 1) totals[get_group_id(0)] = sum;
}

__attribute__((reqd_work_group_size(GROUP, 1, 1))) OWN_VECTORS kernel void scan_blocks(
    global uint* restrict sums, global const uint* restrict totals,
    global const uint* restrict values, uint n) {
  local uint earlier[GROUP];
  local uint shared[GROUP];
  const uint word = get_global_id(0);
  const uint16 scanned = scan_lanes(load_word(values, word, n));

  uint share = 0;
  for (uint group = get_local_id(0); group < get_group_id(0); group += GROUP)
    share += totals[group];
  scan_group(share, earlier);
  uint total = scan_group(scanned.sf, shared) - scanned.sf + earlier[GROUP - 1];

  if (word < n / 16) {
    ((global uint16*)sums)[word] = total + scanned;
  } else {
    for (uint i = 16 * word; i < n; ++i) {
      total += values[i];
      sums[i] = total;
    }
  }
}
