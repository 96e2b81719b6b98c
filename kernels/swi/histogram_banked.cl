// counts[v] = how many of the values equal v, counted in several on-chip copies by turns.
//
// Layout:   n bytes in, 256 counts out.
// Requires: one work-item. Any n.
// Tunable:  COPIES, a power of two: at least the cycles that an increment takes.
// Partner:  in histogram.cl neighbouring iterations may meet in a bin; here only those COPIES apart
//           can, and saying so gives II 1.

#include "../fpga.h"

#define BINS 256
#ifndef COPIES
#define COPIES 8
#endif

FPGA_SINGLE_WORK_ITEM
kernel void histogram_banked(global uint* restrict counts, global const uchar* restrict values,
                             uint n) {
  uint bins[BINS][COPIES];
  for (int bin = 0; bin < BINS; ++bin) {
#pragma unroll
    for (int copy = 0; copy < COPIES; ++copy) bins[bin][copy] = 0;
  }

  FPGA_IVDEP_SAFELEN(COPIES)
  for (uint i = 0; i < n; ++i) ++bins[values[i]][i % COPIES];

  for (int bin = 0; bin < BINS; ++bin) {
    uint total = 0;
#pragma unroll
    for (int copy = 0; copy < COPIES; ++copy) total += bins[bin][copy];
    counts[bin] = total;
  }
}
