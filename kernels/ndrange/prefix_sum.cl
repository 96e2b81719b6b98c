// sums[i] = values[0] + ... + values[i], modulo 2^32, in three launches.
//
// Layout:   n unsigned integers in and out, and one total for each group.
// Requires: scan_groups on n work-items or more, scan_totals on one group, then add_totals like
//           scan_groups; buffers that do not overlap. Any n.
// Tunable:  GROUP, the group's size: a power of two.
// Partner:  swi/prefix_sum.cl carries a total from element to element; here each group starts from
//           zero, and is corrected afterwards.

#include "../group.h"

__attribute__((reqd_work_group_size(GROUP, 1, 1))) kernel void scan_groups(
    global uint* restrict sums, global uint* restrict totals, global const uint* restrict values,
    uint n) {
  local uint shared[GROUP];
  const uint i = get_global_id(0);
  const uint sum = scan_group(i < n ? values[i] : 0, shared);
  if (i < n) sums[i] = sum;
  if (get_local_id(0) == GROUP - 1) totals[get_group_id(0)] = sum;
}

// Replaces each total by the sum of those before it.
__attribute__((reqd_work_group_size(GROUP, 1, 1))) kernel void scan_totals(global uint* totals,
                                                                           uint count) {
  local uint shared[GROUP];
  const uint share = (count + GROUP - 1) / GROUP;
  const uint first = get_local_id(0) * share;
  const uint last = min(first + share, count);
  uint mine = 0;
  for (uint i = first; i < last; ++i) mine += totals[i];
  uint before = scan_group(mine, shared) - mine;
  for (uint i = first; i < last; ++i) {
    const uint total = totals[i];
    totals[i] = before;
    before += total;
  }
}

__attribute__((reqd_work_group_size(GROUP, 1, 1))) kernel void add_totals(
    global uint* restrict sums, global const uint* restrict totals, uint n) {
  const uint i = get_global_id(0);
  if (i < n) sums[i] += totals[get_group_id(0)];
}
