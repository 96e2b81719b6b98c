// Vectors of sixteen lanes: a cache line on a CPU, and one word of a memory bank on an FPGA board.

#ifndef KERNELS_LANES_H
#define KERNELS_LANES_H

#include "hints.h"

// row[first] to row[first + 15]. Lanes outside 0 to count - 1 are zero, and are not read.
INLINE float16 load_lanes(global const float* row, int first, int count) {
  if (first >= 0 && first + 16 <= count) return vload16(0, row + first);
  float lanes[16];
#pragma unroll
  for (int lane = 0; lane < 16; ++lane) {
    lanes[lane] = first + lane >= 0 && first + lane < count ? row[first + lane] : 0.0f;
  }
  return vload16(0, lanes);
}

// Writes row[first] to row[first + 15], as far as row[count - 1].
INLINE void store_lanes(float16 value, global float* row, int first, int count) {
  if (first + 16 <= count) {
    vstore16(value, 0, row + first);
    return;
  }
  float lanes[16];
  vstore16(value, 0, lanes);
#pragma unroll
  for (int lane = 0; lane < 16; ++lane) {
    if (first + lane < count) row[first + lane] = lanes[lane];
  }
}

// Four levels of adders, not a chain of fifteen.
INLINE float sum_lanes(float16 lanes) {
  const float8 eight = lanes.lo + lanes.hi;
  const float4 four = eight.lo + eight.hi;
  const float2 two = four.lo + four.hi;
  return two.x + two.y;
}

// Lane i of the result is the sum of lanes 0 to i.
INLINE uint16 scan_lanes(uint16 lanes) {
  lanes += (uint16)(0u, lanes.s012, lanes.s3456, lanes.s789abcde);
  lanes += (uint16)((uint2)(0u), lanes.s01, lanes.s2345, lanes.s6789abcd);
  lanes += (uint16)((uint4)(0u), lanes.s0123, lanes.s456789ab);
  return lanes + (uint16)((uint8)(0u), lanes.lo);
}

#endif
