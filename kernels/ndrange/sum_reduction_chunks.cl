// sums[i] = the sum of work-item i's run of `chunk` values. Suits a CPU.
//
// Layout:   n floats, and one sum for each work-item.
// Requires: two launches: ceil(n / chunk) work-items, then one over the sums. Any n and chunk.
// Partner:  sum_reduction.cl shares a block among a group; here a core reads a long run into a
//           vector accumulator, with no barrier.

#include "../lanes.h"

__attribute__((reqd_work_group_size(1, 1, 1))) OWN_VECTORS kernel void sum_reduction_chunks(
    global float* restrict sums, global const float* restrict values, uint n, uint chunk) {
  uint i = get_global_id(0) * chunk;
  const uint end = min(i + chunk, n);
  float16 lanes = 0.0f;
  for (; i + 16 <= end; i += 16) lanes += vload16(0, values + i);
  float total = sum_lanes(lanes);
  for (; i < end; ++i) total += values[i];
  sums[get_global_id(0)] = total;
}
