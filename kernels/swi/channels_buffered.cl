// A two-stage pipeline joined by global memory: `produce` multiplies scene by conj(pattern), and
// `consume` stores the squared magnitude of each product.
//
// Layout:   n complex numbers in scene, pattern and products; n floats in power.
// Requires: one work-item of `produce`, and then one of `consume`. Any n.
// Partner:  channels.cl hands the products over in a channel, so that the stages overlap.

#include "../complex_multiply.h"
#include "../fpga.h"

FPGA_SINGLE_WORK_ITEM
__attribute__((reqd_work_group_size(1, 1, 1))) kernel void produce(
    global float2* restrict products, global const float2* restrict scene,
    global const float2* restrict pattern, uint n, float scale) {
  for (uint i = 0; i < n; ++i) products[i] = product(scene[i], pattern[i], scale);
}

FPGA_SINGLE_WORK_ITEM
__attribute__((reqd_work_group_size(1, 1, 1))) kernel void consume(
    global float* restrict power, global const float2* restrict products, uint n) {
  for (uint i = 0; i < n; ++i) {
    const float2 z = products[i];
    power[i] = z.x * z.x + z.y * z.y;
  }
}
