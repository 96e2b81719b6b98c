// sums[g] = the sum of work-group g's blocks of 4 * LOADS * GROUP values. Suits a GPU.
//
// Layout:   n floats, and one sum for each group.
// Requires: two launches: one group for each block, then one group over the sums. Any n.
// Tunable:  GROUP, the group's size: a power of two. LOADS, float4 loads for each work-item.
// Partner:  sum_reduction.cl pays for a tree after one load; here LOADS wide loads are in flight at
//           once, and neighbouring work-items read neighbouring addresses.

#include "../group.h"

#ifndef LOADS
#define LOADS 8
#endif
#define BLOCK (4 * LOADS * GROUP)

__attribute__((reqd_work_group_size(GROUP, 1, 1))) OWN_VECTORS kernel void sum_reduction_coalesced(
    global float* restrict sums, global const float* restrict values, uint n) {
  local float shared[GROUP];
  const uint item = get_local_id(0);
  float4 mine = 0.0f;
  for (uint start = get_group_id(0) * BLOCK; start < n; start += get_num_groups(0) * BLOCK) {
    if (n - start >= BLOCK) {
      global const float4* quads = (global const float4*)(values + start) + item;
#pragma unroll
      for (int load = 0; load < LOADS; ++load) mine += quads[load * GROUP];
    } else {
      for (uint i = start + item; i < n; i += GROUP) mine.x += values[i];
    }
  }
  const float total = sum_group((mine.x + mine.y) + (mine.z + mine.w), shared);
  if (item == 0) sums[get_group_id(0)] = total;
}
