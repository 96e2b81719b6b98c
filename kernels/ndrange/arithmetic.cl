// Runs a chain of dependent operations on each operand.
//
// Layout:   n values of type T in each buffer.
// Requires: at least n work-items, in groups of 256; operands as in arithmetic.h. Any n.
// Tunable:  T, OPERATION.
// Partner:  swi/arithmetic.cl runs the chains one after another.

#include "../arithmetic.h"

__attribute__((reqd_work_group_size(256, 1, 1))) kernel void arithmetic(
    global T* restrict results, global const T* restrict operands, uint n, uint steps) {
  const size_t i = get_global_id(0);
  if (i < n) results[i] = chain(operands[i], steps);
}
