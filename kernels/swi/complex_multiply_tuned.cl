// The looping complex multiply, a vector at a time.
//
// Layout:   as in complex_multiply.cl.
// Requires: one work-item; buffers that do not overlap, aligned to 4 * LANES bytes. Any n.
// Tunable:  LANES, the floats in a vector; STREAMING, 1 to store past the cache, which pays when
//           the data is larger than the cache. PACKS, the vectors that are loaded before any is
//           used: a GPU's work-item waits for memory once for all of them.
// Partner:  ndrange/complex_multiply_tuned.cl gives each vector a work-item.

#include "../complex_multiply.h"
#include "../fpga.h"

#ifndef STREAMING
#define STREAMING 1
#endif
#ifndef PACKS
#define PACKS 1
#endif

FPGA_SINGLE_WORK_ITEM
__attribute__((reqd_work_group_size(1, 1, 1))) kernel void complex_multiply(
    global float2* restrict result, global const float2* restrict scene,
    global const float2* restrict pattern, uint n, float scale) {
  const uint packs = n / (PACKS * PACK_SIZE) * PACKS;
  for (uint i = 0; i < packs; i += PACKS) {
    Pack s[PACKS], p[PACKS];
#pragma unroll
    for (uint j = 0; j < PACKS; ++j) {
      s[j] = ((global const Pack*)scene)[i + j];
      p[j] = ((global const Pack*)pattern)[i + j];
    }
#pragma unroll
    for (uint j = 0; j < PACKS; ++j) {
#if STREAMING
      STORE_STREAMING(pack_product(s[j], p[j], scale), (global Pack*)result + i + j);
#else
      ((global Pack*)result)[i + j] = pack_product(s[j], p[j], scale);
#endif
    }
  }
  for (uint i = packs * PACK_SIZE; i < n; ++i) result[i] = product(scene[i], pattern[i], scale);
}
