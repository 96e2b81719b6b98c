// Sums across a work-group of GROUP work-items, a power of two. Every work-item must call them.

#ifndef KERNELS_GROUP_H
#define KERNELS_GROUP_H

#include "hints.h"

#ifndef GROUP
#define GROUP 256
#endif

// The sum of every work-item's value, by a tree. `shared` has GROUP elements.
INLINE float sum_group(float value, local float* shared) {
  const uint item = get_local_id(0);
  shared[item] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint distance = GROUP / 2; distance > 0; distance /= 2) {
    if (item < distance) shared[item] += shared[item + distance];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  return shared[0];
}

// The sum of the values up to and including the caller's, by doubling steps (Hillis and Steele).
// `shared` has GROUP elements, and ends up with every work-item's result.
INLINE uint scan_group(uint value, local uint* shared) {
  const uint item = get_local_id(0);
  shared[item] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint distance = 1; distance < GROUP; distance *= 2) {
    if (item >= distance) value += shared[item - distance];
    barrier(CLK_LOCAL_MEM_FENCE);
    shared[item] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  return value;
}

#endif
