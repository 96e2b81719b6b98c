// sums[g] = the sum of work-group g's share of the values, by a tree in local memory.
//
// Layout:   n floats, and one sum for each group.
// Requires: two launches: one work-item for each value, then one group over the sums. Any n.
// Tunable:  GROUP, the group's size: a power of two.
// Partner:  swi/sum_reduction.cl adds in one chain; here the chains are log2(GROUP) long.

#include "../group.h"

__attribute__((reqd_work_group_size(GROUP, 1, 1))) kernel void sum_reduction(
    global float* restrict sums, global const float* restrict values, uint n) {
  local float shared[GROUP];
  float mine = 0.0f;
  for (uint i = get_global_id(0); i < n; i += get_global_size(0)) mine += values[i];
  const float total = sum_group(mine, shared);
  if (get_local_id(0) == 0) sums[get_group_id(0)] = total;
}
