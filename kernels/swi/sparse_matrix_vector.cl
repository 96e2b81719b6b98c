// product = matrix * vector, for a matrix in compressed sparse rows.
//
// Layout:   row r has the entries starts[r] to starts[r + 1] - 1 of `values` and `columns`.
// Requires: one work-item; `product` overlaps no input. Any number of rows; a row may be empty.
// Partner:  ndrange/sparse_matrix_vector.cl takes the row from its global id; here a loop counts
//           it.

#include "../fpga.h"

FPGA_SINGLE_WORK_ITEM
kernel void sparse_matrix_vector(global float* restrict product, global const uint* restrict starts,
                                 global const uint* restrict columns,
                                 global const float* restrict values,
                                 global const float* restrict vector, uint rows) {
  for (uint row = 0; row < rows; ++row) {
    const uint end = starts[row + 1];
    float total = 0.0f;
    for (uint entry = starts[row]; entry < end; ++entry) {
      total += values[entry] * vector[columns[entry]];
    }
    product[row] = total;
  }
}
