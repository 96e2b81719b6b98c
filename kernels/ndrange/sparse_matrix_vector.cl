// product = matrix * vector, for a matrix in compressed sparse rows, with a work-item for each row.
//
// Layout:   row r has the entries starts[r] to starts[r + 1] - 1 of `values` and `columns`.
// Requires: `rows` work-items or more; `product` overlaps no input. Any sizes; a row may be empty.
// Partner:  swi/sparse_matrix_vector.cl loops over the rows; here the row is the global id.

kernel void sparse_matrix_vector(global float* restrict product, global const uint* restrict starts,
                                 global const uint* restrict columns,
                                 global const float* restrict values,
                                 global const float* restrict vector, uint rows) {
  const uint row = get_global_id(0);
  if (row >= rows) return;
  const uint end = starts[row + 1];
  float total = 0.0f;
  for (uint entry = starts[row]; entry < end; ++entry) {
    total += values[entry] * vector[columns[entry]];
  }
  product[row] = total;
}
