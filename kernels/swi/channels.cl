// A two-stage pipeline joined by a channel: `produce` multiplies scene by conj(pattern), and
// `consume` stores the squared magnitude of each product.
//
// Layout:   n complex numbers in scene and pattern; n floats in power.
// Requires: cl_intel_channels; one work-item of each kernel, running together on two queues, with
//           the same n. Any n.
// Tunable:  DEPTH, the products that the channel holds.
// Partner:  channels_buffered.cl hands the products over in global memory.

#pragma OPENCL EXTENSION cl_intel_channels : enable

#include "../complex_multiply.h"
#include "../fpga.h"

#ifndef DEPTH
#define DEPTH 64
#endif

channel float2 products FPGA_CHANNEL_DEPTH(DEPTH);

FPGA_SINGLE_WORK_ITEM
__attribute__((reqd_work_group_size(1, 1, 1))) kernel void produce(
    global const float2* restrict scene, global const float2* restrict pattern, uint n,
    float scale) {
  for (uint i = 0; i < n; ++i) write_channel_intel(products, product(scene[i], pattern[i], scale));
}

FPGA_SINGLE_WORK_ITEM
__attribute__((reqd_work_group_size(1, 1, 1))) kernel void consume(global float* restrict power,
                                                                   uint n) {
  for (uint i = 0; i < n; ++i) {
    const float2 z = read_channel_intel(products);
    power[i] = z.x * z.x + z.y * z.y;
  }
}
