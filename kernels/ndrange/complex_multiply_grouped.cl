// The complex multiply with a work-item for each element, in groups of any size.
//
// Layout:   as in complex_multiply.cl.
// Requires: at least n work-items, in groups of GROUP; buffers that do not overlap. Any n.
// Tunable:  GROUP; SIMD, the work-items that an FPGA runs side by side, which must divide GROUP.
// Partner:  swi/complex_multiply_unrolled.cl widens its pipeline by unrolling instead.

#include "../complex_multiply.h"
#include "../fpga.h"

#ifndef GROUP
#define GROUP 256
#endif

#ifdef SIMD
FPGA_SIMD_WORK_ITEMS(SIMD)
#endif
__attribute__((reqd_work_group_size(GROUP, 1, 1))) kernel void complex_multiply(
    global float2* restrict result, global const float2* restrict scene,
    global const float2* restrict pattern, uint n, float scale) {
  const size_t i = get_global_id(0);
  if (i < n) result[i] = product(scene[i], pattern[i], scale);
}
