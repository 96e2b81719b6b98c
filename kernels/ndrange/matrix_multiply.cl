// c = a * b, with one work-item for each element of c.
//
// Layout:   row-major floats: a is m by k, b is k by n, c is m by n.
// Requires: n by m work-items or more; c overlaps neither input. Any sizes.
// Partner:  swi/matrix_multiply.cl loops over rows and columns; here they are the work-item's ids.

kernel void matrix_multiply(global float* restrict c, global const float* restrict a,
                            global const float* restrict b, int m, int n, int k) {
  const int column = get_global_id(0);
  const int row = get_global_id(1);
  if (row >= m || column >= n) return;
  float total = 0.0f;
  for (int i = 0; i < k; ++i) total += a[row * k + i] * b[i * n + column];
  c[row * n + column] = total;
}
