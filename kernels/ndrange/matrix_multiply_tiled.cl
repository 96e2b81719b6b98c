// c = a * b, from square tiles in local memory.
//
// Layout:   row-major floats: a is m by k, b is k by n, c is m by n.
// Requires: n by m work-items or more; c overlaps neither input. Any sizes.
// Tunable:  TILE, the side of a tile and of the group.
// Partner:  matrix_multiply.cl reads both factors from global memory; here TILE work-items share
//           each read.

#ifndef TILE
#define TILE 16
#endif

__attribute__((reqd_work_group_size(TILE, TILE, 1))) kernel void matrix_multiply_tiled(
    global float* restrict c, global const float* restrict a, global const float* restrict b, int m,
    int n, int k) {
  local float a_tile[TILE][TILE];
  local float b_tile[TILE][TILE];
  const int x = get_local_id(0);
  const int y = get_local_id(1);
  const int column = get_global_id(0);
  const int row = get_global_id(1);

  float total = 0.0f;
  for (int depth = 0; depth < k; depth += TILE) {
    a_tile[y][x] = row < m && depth + x < k ? a[row * k + depth + x] : 0.0f;
    b_tile[y][x] = depth + y < k && column < n ? b[(depth + y) * n + column] : 0.0f;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = 0; i < TILE; ++i) total += a_tile[y][i] * b_tile[i][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (row < m && column < n) c[row * n + column] = total;
}
