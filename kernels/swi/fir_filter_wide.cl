// filtered[i] = the sum over t of taps[t] * samples[i - t], sixteen outputs an iteration.
//
// Layout:   n floats in and out, and TAPS coefficients. Samples before the first are zero.
// Requires: one work-item; buffers that do not overlap. Any n.
// Tunable:  TAPS, the filter's length.
// Partner:  the register of fir_filter.cl shifts by one sample; this one shifts by sixteen, and
//           feeds sixteen times the multipliers.

#include "../fpga.h"
#include "../lanes.h"

#ifndef TAPS
#define TAPS 32
#endif
#define HISTORY (TAPS - 1)

FPGA_SINGLE_WORK_ITEM
kernel void fir_filter_wide(global float* restrict filtered, global const float* restrict samples,
                            global const float* restrict taps, uint n) {
  float weight[TAPS];
#pragma unroll
  for (int t = 0; t < TAPS; ++t) weight[t] = taps[t];

  float window[HISTORY + 16] = {0.0f};  // oldest first
  for (uint i = 0; i < n; i += 16) {
#pragma unroll
    for (int age = 0; age < HISTORY; ++age) window[age] = window[age + 16];
    vstore16(load_lanes(samples, i, n), 0, window + HISTORY);

    float16 total = 0.0f;
#pragma unroll
    for (int t = 0; t < TAPS; ++t) total += weight[t] * vload16(0, window + HISTORY - t);
    store_lanes(total, filtered, i, n);
  }
}
