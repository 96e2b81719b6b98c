// The looping complex multiply, unrolled.
//
// Layout:   as in complex_multiply.cl.
// Requires: one work-item; buffers that do not overlap. Any n.
// Tunable:  UNROLL, the copies of the loop's body.
// Partner:  ndrange/complex_multiply_grouped.cl widens its pipeline with SIMD work-items instead.

#include "../complex_multiply.h"
#include "../fpga.h"

#ifndef UNROLL
#define UNROLL 8
#endif

FPGA_SINGLE_WORK_ITEM
__attribute__((reqd_work_group_size(1, 1, 1))) kernel void complex_multiply(
    global float2* restrict result, global const float2* restrict scene,
    global const float2* restrict pattern, uint n, float scale) {
#pragma unroll UNROLL
  for (uint i = 0; i < n; ++i) result[i] = product(scene[i], pattern[i], scale);
}
