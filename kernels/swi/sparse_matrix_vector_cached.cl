// product = matrix * vector, for a matrix in compressed sparse rows, with the vector on chip.
//
// Layout:   row r has the entries starts[r] to starts[r + 1] - 1 of `values` and `columns`.
// Requires: one work-item; `product` overlaps no input. Any sizes; a row may be empty.
// Tunable:  CACHED, the elements of the vector that are kept on chip; the rest stay in global
//           memory. LANES, the entries of a row in one iteration.
// Partner:  sparse_matrix_vector.cl makes a random read of global memory for each entry; here
//           global memory is read in order, and only one addition in LANES waits for the last.

#include "../fpga.h"

#ifndef CACHED
#define CACHED 4096
#endif
#ifndef LANES
#define LANES 4
#endif

FPGA_SINGLE_WORK_ITEM
kernel void sparse_matrix_vector_cached(global float* restrict product,
                                        global const uint* restrict starts,
                                        global const uint* restrict columns,
                                        global const float* restrict values,
                                        global const float* restrict vector, uint rows,
                                        uint width) {
  local float cache[CACHED];
  for (uint column = 0; column < min(width, (uint)CACHED); ++column) cache[column] = vector[column];

  for (uint row = 0; row < rows; ++row) {
    const uint end = starts[row + 1];
    float total = 0.0f;
    for (uint first = starts[row]; first < end; first += LANES) {
      float part = 0.0f;
#pragma unroll
      for (uint lane = 0; lane < LANES; ++lane) {
        // Lanes past the row's end repeat its last entry and are dropped, so no load is
        // conditional.
        const uint entry = min(first + lane, end - 1);
        const uint column = columns[entry];
        const float term = values[entry] * (column < CACHED ? cache[column] : vector[column]);
        part += first + lane < end ? term : 0.0f;
      }
      total += part;
    }
    product[row] = total;
  }
}
