// A plain copy: the yardstick for kernels that memory limits.
//
// Layout:   n floats in each buffer.
// Requires: at least n / LANES work-items, rounded up, in groups of 256; buffers that do not
//           overlap, aligned to 4 * LANES bytes. Any n.
// Tunable:  LANES, the floats for each work-item: 1, 2, 4, 8 or 16.

#include "../hints.h"

#ifndef LANES
#define LANES 1
#endif

#if LANES == 1
typedef float Pack;
#else
#define FLOATS_PASTED(lanes) float##lanes
#define FLOATS(lanes) FLOATS_PASTED(lanes)
typedef FLOATS(LANES) Pack;
#endif

#if LANES > 1
OWN_VECTORS
#endif
__attribute__((reqd_work_group_size(256, 1, 1))) kernel void copy(global float* restrict to,
                                                                  global const float* restrict from,
                                                                  uint n) {
  const size_t pack = get_global_id(0);
  if (pack < n / LANES) {
    ((global Pack*)to)[pack] = ((global const Pack*)from)[pack];
  } else if (LANES > 1 && pack == n / LANES) {
    for (uint i = pack * LANES; i < n; ++i) to[i] = from[i];
  }
}
