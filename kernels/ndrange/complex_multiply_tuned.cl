// The complex multiply with a work-item for each vector, stored past the cache.
//
// Layout:   as in complex_multiply.cl.
// Requires: at least 2 * n / LANES work-items, rounded up, in groups of GROUP; buffers that do not
//           overlap, aligned to 4 * LANES bytes. Any n.
// Tunable:  LANES, the floats in a vector: 4 suits a GPU and 16, a cache line, a CPU; GROUP.
// Partner:  swi/complex_multiply_tuned.cl loops over the vectors.

#include "../complex_multiply.h"
#include "../fpga.h"

#ifndef GROUP
#define GROUP 512
#endif

OWN_VECTORS
__attribute__((reqd_work_group_size(GROUP, 1, 1))) kernel void complex_multiply(
    global float2* restrict result, global const float2* restrict scene,
    global const float2* restrict pattern, uint n, float scale) {
  const uint pack = get_global_id(0);
  if (pack < n / PACK_SIZE) {
    const Pack value =
        pack_product(((global const Pack*)scene)[pack], ((global const Pack*)pattern)[pack], scale);
    STORE_STREAMING(value, (global Pack*)result + pack);
  } else if (pack == n / PACK_SIZE) {
    for (uint i = pack * PACK_SIZE; i < n; ++i) result[i] = product(scene[i], pattern[i], scale);
  }
}
