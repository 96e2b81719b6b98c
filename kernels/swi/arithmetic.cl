// Runs a chain of dependent operations on each operand.
//
// Layout:   n values of type T in each buffer.
// Requires: one work-item; operands as in arithmetic.h. Any n.
// Tunable:  T, OPERATION.
// Partner:  ndrange/arithmetic.cl has a work-item for each chain, so that they overlap.

#include "../arithmetic.h"
#include "../fpga.h"

FPGA_SINGLE_WORK_ITEM
__attribute__((reqd_work_group_size(1, 1, 1))) kernel void arithmetic(
    global T* restrict results, global const T* restrict operands, uint n, uint steps) {
  for (uint i = 0; i < n; ++i) results[i] = chain(operands[i], steps);
}
