// filtered[i] = the sum over t of taps[t] * samples[i - t], from a local tile. Suits a GPU.
//
// Layout:   n floats in and out, and TAPS coefficients. Samples before the first are zero.
// Requires: one group for each GROUP * OUTPUTS samples; buffers that do not overlap. Any n.
// Tunable:  TAPS, the filter's length. GROUP, the group's size. OUTPUTS for each work-item, which
//           share their reads of the tile; an odd number keeps work-items in different banks.
// Partner:  fir_filter.cl reads global memory for each tap; here a group reads its samples once.

#ifndef TAPS
#define TAPS 32
#endif
#ifndef GROUP
#define GROUP 128
#endif
#ifndef OUTPUTS
#define OUTPUTS 5
#endif
#define HISTORY (TAPS - 1)
#define BLOCK (GROUP * OUTPUTS)

__attribute__((reqd_work_group_size(GROUP, 1, 1))) kernel void fir_filter_tiled(
    global float* restrict filtered, global const float* restrict samples,
    global const float* restrict taps, uint n) {
  local float tile[HISTORY + BLOCK];
  const uint start = get_group_id(0) * BLOCK;
  for (uint slot = get_local_id(0); slot < HISTORY + BLOCK; slot += GROUP) {
    const uint i = start + slot - HISTORY;  // wraps beyond n before the first sample
    tile[slot] = i < n ? samples[i] : 0.0f;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  const uint first = get_local_id(0) * OUTPUTS;
  local const float* newest = tile + HISTORY + first;
  float total[OUTPUTS] = {0.0f};
#pragma unroll
  for (int t = 0; t < TAPS; ++t) {
#pragma unroll
    for (int out = 0; out < OUTPUTS; ++out) total[out] += taps[t] * newest[out - t];
  }
#pragma unroll
  for (int out = 0; out < OUTPUTS; ++out) {
    if (start + first + out < n) filtered[start + first + out] = total[out];
  }
}
