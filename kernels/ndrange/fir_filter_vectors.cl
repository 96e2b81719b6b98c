// filtered[i] = the sum over t of taps[t] * samples[i - t], sixteen outputs at once. Suits a CPU.
//
// Layout:   n floats in and out, and TAPS coefficients. Samples before the first are zero.
// Requires: ceil(n / 16) work-items or more; buffers that do not overlap. Any n.
// Tunable:  TAPS, the filter's length.
// Partner:  fir_filter.cl leaves vectorising to the compiler, and tests for the start at each tap.

#include "../hints.h"

#ifndef TAPS
#define TAPS 32
#endif

OWN_VECTORS
kernel void fir_filter_vectors(global float* restrict filtered,
                               global const float* restrict samples,
                               global const float* restrict taps, uint n) {
  const uint first = 16 * get_global_id(0);
  if (first >= TAPS && first + 16 <= n) {
    float16 total = 0.0f;
#pragma unroll
    for (int t = 0; t < TAPS; ++t) total += taps[t] * vload16(0, samples + first - t);
    vstore16(total, 0, filtered + first);
    return;
  }
  for (uint i = first; i < min(first + 16, n); ++i) {
    float total = 0.0f;
    for (uint t = 0; t < TAPS && t <= i; ++t) total += taps[t] * samples[i - t];
    filtered[i] = total;
  }
}
