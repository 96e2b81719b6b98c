// counts[v] = how many of the values equal v, counted on chip.
//
// Layout:   n bytes in, 256 counts out.
// Requires: one work-item. Any n.
// Partner:  ndrange/histogram.cl needs atomics; one loop needs none. An increment may depend on the
//           one before, so the II is the time to read, add to and write on-chip memory.

#include "../fpga.h"

#define BINS 256

FPGA_SINGLE_WORK_ITEM
kernel void histogram(global uint* restrict counts, global const uchar* restrict values, uint n) {
  uint bins[BINS];
  for (int bin = 0; bin < BINS; ++bin) bins[bin] = 0;
  for (uint i = 0; i < n; ++i) ++bins[values[i]];
  for (int bin = 0; bin < BINS; ++bin) counts[bin] = bins[bin];
}
