// sums[i] = the sum of work-item i's run of `chunk` values. Suits a CPU.
//
// Layout:   n floats, and one sum for each work-item.
// Requires: two launches: ceil(n / chunk) work-items, then one over the sums. Any n and chunk.
// Macros:   STREAMS, the parts of a run that are read side by side.
// Partner:  sum_reduction.cl shares a block among a group; here a core reads long runs into vector
//           accumulators, with no barrier.

#include "../lanes.h"

#ifndef STREAMS
#define STREAMS 4
#endif

__attribute__((reqd_work_group_size(1, 1, 1)))
kernel void sum_reduction_chunks(global float* restrict sums, global const float* restrict values,
                                 uint n, uint chunk) {
  const uint start = get_global_id(0) * chunk;
  const uint count = min(chunk, n - start);
  const uint words = count / (16 * STREAMS);
  global const float* run = values + start;

  float16 lanes = 0.0f;
  for (uint word = 0; word < words; ++word) {
    float16 across = vload16(word, run);
#pragma unroll
    for (uint stream = 1; stream < STREAMS; ++stream) across += vload16(stream * words + word, run);
    lanes += across;
  }
  float total = sum_lanes(lanes);
  for (uint i = 16 * STREAMS * words; i < count; ++i) total += run[i];
  sums[get_global_id(0)] = total;
}
