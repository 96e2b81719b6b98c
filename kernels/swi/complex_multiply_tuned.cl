// The looping complex multiply, a vector at a time.
//
// Layout:   as in complex_multiply.cl.
// Requires: one work-item; buffers that do not overlap, aligned to 4 * LANES bytes. Any n.
// Tunable:  LANES, the floats in a vector; STREAMING, 1 to store past the cache, which pays when
//           the data is larger than the cache.
// Partner:  ndrange/complex_multiply_tuned.cl gives each vector a work-item.

#include "../complex_multiply.h"
#include "../fpga.h"

#ifndef STREAMING
#define STREAMING 1
#endif

FPGA_SINGLE_WORK_ITEM
__attribute__((reqd_work_group_size(1, 1, 1))) kernel void complex_multiply(
    global float2* restrict result, global const float2* restrict scene,
    global const float2* restrict pattern, uint n, float scale) {
  const uint packs = n / PACK_SIZE;
  for (uint i = 0; i < packs; ++i) {
    const Pack value =
        pack_product(((global const Pack*)scene)[i], ((global const Pack*)pattern)[i], scale);
#if STREAMING
    STORE_STREAMING(value, (global Pack*)result + i);
#else
    ((global Pack*)result)[i] = value;
#endif
  }
  for (uint i = packs * PACK_SIZE; i < n; ++i) result[i] = product(scene[i], pattern[i], scale);
}
