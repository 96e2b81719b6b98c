// FLAWED: the looping complex multiply on a group of two. Nothing divides the work, so both
// work-items compute and store every element, and the second compute unit gets no group.
//
// Layout:   as in complex_multiply.cl.
// Requires: two work-items. Any n.
// Partner:  complex_multiply.cl runs the same loop once.

#include "../complex_multiply.h"
#include "../fpga.h"

FPGA_COMPUTE_UNITS(2)
__attribute__((reqd_work_group_size(2, 1, 1))) kernel void complex_multiply(
    global float2* restrict result, global const float2* restrict scene,
    global const float2* restrict pattern, uint n, float scale) {
  for (uint i = 0; i < n; ++i) result[i] = product(scene[i], pattern[i], scale);
}
