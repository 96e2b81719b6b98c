// filtered[i] = the sum over t of taps[t] * samples[i - t]. Samples before the first are zero.
//
// Layout:   n floats in and out, and TAPS coefficients.
// Requires: one work-item; buffers that do not overlap. Any n.
// Tunable:  TAPS, the filter's length.
// Partner:  ndrange/fir_filter.cl reads each sample TAPS times; here it is read once and then moves
//           down a shift register. One output leaves in each cycle.

#include "../fpga.h"

#ifndef TAPS
#define TAPS 32
#endif

FPGA_SINGLE_WORK_ITEM
kernel void fir_filter(global float* restrict filtered, global const float* restrict samples,
                       global const float* restrict taps, uint n) {
  float weight[TAPS];
#pragma unroll
  for (int t = 0; t < TAPS; ++t) weight[t] = taps[t];

  float window[TAPS] = {0.0f};
  for (uint i = 0; i < n; ++i) {
#pragma unroll
    for (int t = TAPS - 1; t > 0; --t) window[t] = window[t - 1];
    window[0] = samples[i];

    float total = 0.0f;
#pragma unroll
    for (int t = 0; t < TAPS; ++t) total += weight[t] * window[t];
    filtered[i] = total;
  }
}
