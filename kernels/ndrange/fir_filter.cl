// filtered[i] = the sum over t of taps[t] * samples[i - t]. Samples before the first are zero.
//
// Layout:   n floats in and out, and TAPS coefficients.
// Requires: n work-items or more; buffers that do not overlap. Any n.
// Tunable:  TAPS, the filter's length.
// Partner:  swi/fir_filter.cl keeps the last samples in a shift register; here each work-item reads
//           its own from global memory, and leaves the sharing to the cache.

#ifndef TAPS
#define TAPS 32
#endif

kernel void fir_filter(global float* restrict filtered, global const float* restrict samples,
                       global const float* restrict taps, uint n) {
  const uint i = get_global_id(0);
  if (i >= n) return;
  float total = 0.0f;
  for (uint t = 0; t < TAPS && t <= i; ++t) total += taps[t] * samples[i - t];
  filtered[i] = total;
}
