// product = matrix * vector, for a matrix in compressed sparse rows, with a team of work-items for
// each row. Suits a GPU, when rows are long.
//
// Layout:   row r has the entries starts[r] to starts[r + 1] - 1 of `values` and `columns`.
// Requires: TEAM * rows work-items or more; `product` overlaps no input. Any sizes; a row may be
//           empty.
// Tunable:  GROUP, the group's size. TEAM, which divides it.
// Partner:  in sparse_matrix_vector.cl neighbouring work-items read different rows; here they read
//           neighbouring entries.

#ifndef GROUP
#define GROUP 128
#endif
#ifndef TEAM
#define TEAM 16
#endif

__attribute__((reqd_work_group_size(GROUP, 1, 1))) kernel void sparse_matrix_vector_teams(
    global float* restrict product, global const uint* restrict starts,
    global const uint* restrict columns, global const float* restrict values,
    global const float* restrict vector, uint rows) {
  local float parts[GROUP];
  const uint item = get_local_id(0);
  const uint member = item % TEAM;
  const uint row = get_global_id(0) / TEAM;

  float part = 0.0f;
  if (row < rows) {
    const uint end = starts[row + 1];
    for (uint entry = starts[row] + member; entry < end; entry += TEAM) {
      part += values[entry] * vector[columns[entry]];
    }
  }
  parts[item] = part;
  barrier(CLK_LOCAL_MEM_FENCE);

  if (member == 0 && row < rows) {
#pragma unroll
    for (uint other = 1; other < TEAM; ++other) part += parts[item + other];
    product[row] = part;
  }
}
