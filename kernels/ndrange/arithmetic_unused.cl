// FLAWED: runs the chains and drops their results, so the compiler may drop the chains.
//
// Layout:   as in arithmetic.cl.
// Requires: at least n work-items, in groups of 256.
// Tunable:  T, OPERATION.
// Partner:  arithmetic.cl stores the results.

#include "../arithmetic.h"

__attribute__((reqd_work_group_size(256, 1, 1))) kernel void arithmetic(
    global T* restrict results, global const T* restrict operands, uint n, uint steps) {
  const size_t i = get_global_id(0);
  if (i < n) chain(operands[i], steps);
}
