// c = a * b: a group makes 128 by 128 elements, and a work-item 8 by 8 in registers. Suits a GPU.
//
// Layout:   row-major floats: a is m by k, b is k by n, c is m by n.
// Requires: 256 * ceil(n / 128) by ceil(m / 128) work-items; c overlaps neither input. Any sizes;
//           wide loads need n and k to be multiples of 4.
// Tunable:  DEPTH, the part of k in one tile: 8 or 16. PADDING, 0 or 1 float4 after each row of a's
//           transposed tile. It gains a tenth on NVIDIA's Hopper GPUs, but at DEPTH 16 it takes the
//           tiles past 32 KB, which is all the local memory that some devices have.
// Partner:  matrix_multiply_tiled.cl reads local memory twice for each product; this reads it four
//           times for 64, and fetches the next tile while it works on this one.

#include "../hints.h"

#ifndef DEPTH
#define DEPTH 16
#endif
#ifndef PADDING
#ifdef __NV_CL_C_VERSION
#define PADDING 1
#else
#define PADDING 0
#endif
#endif
#define SIDE 128
#define GROUP 256
#define FETCHES (SIDE * DEPTH / 4 / GROUP)
#define A_PITCH (SIDE / 4 + PADDING)
#define B_PITCH (SIDE / 4)

// Four elements of a row, from a column that is a multiple of 4. Zeros outside the matrix.
INLINE float4 load_quad(global const float* matrix, int row, int column, int rows, int columns) {
  if (row >= rows || column >= columns) return 0.0f;
  global const float* at = matrix + row * columns + column;
  if (columns % 4 == 0) return *(global const float4*)at;
  const int left = columns - column;
  return (float4)(at[0], left > 1 ? at[1] : 0.0f, left > 2 ? at[2] : 0.0f, left > 3 ? at[3] : 0.0f);
}

INLINE void store_quad(float4 quad, global float* matrix, int row, int column, int rows,
                       int columns) {
  if (row >= rows || column >= columns) return;
  global float* at = matrix + row * columns + column;
  if (columns % 4 == 0) {
    *(global float4*)at = quad;
    return;
  }
  at[0] = quad.x;
  if (column + 1 < columns) at[1] = quad.y;
  if (column + 2 < columns) at[2] = quad.z;
  if (column + 3 < columns) at[3] = quad.w;
}

INLINE void store_transposed(float4 quad, local float4* tile, int row, int column) {
  local float* at = (local float*)(tile + column * A_PITCH) + row;
  at[0] = quad.x;
  at[4 * A_PITCH] = quad.y;
  at[8 * A_PITCH] = quad.z;
  at[12 * A_PITCH] = quad.w;
}

// A work-item's 8 by 8 are four squares of 4 by 4, half a tile apart, so that neighbouring
// work-items read neighbouring words.
INLINE void accumulate(float4 totals[8][2], local const float4* a_tile,
                       local const float4* b_tile) {
#pragma unroll
  for (int i = 0; i < DEPTH; ++i) {
    const float4 upper = a_tile[i * A_PITCH];
    const float4 lower = a_tile[i * A_PITCH + SIDE / 8];
    const float factors[8] = {upper.x, upper.y, upper.z, upper.w,
                              lower.x, lower.y, lower.z, lower.w};
    const float4 left = b_tile[i * B_PITCH];
    const float4 right = b_tile[i * B_PITCH + SIDE / 8];
#pragma unroll
    for (int row = 0; row < 8; ++row) {
      totals[row][0] += factors[row] * left;
      totals[row][1] += factors[row] * right;
    }
  }
}

__attribute__((reqd_work_group_size(GROUP, 1, 1))) OWN_VECTORS kernel void
matrix_multiply_registers(global float* restrict c, global const float* restrict a,
                          global const float* restrict b, int m, int n, int k) {
  local float4 a_tiles[2][DEPTH * A_PITCH];
  local float4 b_tiles[2][DEPTH * B_PITCH];
  const int item = get_local_id(0);
  const int left = get_group_id(0) * SIDE;
  const int top = get_group_id(1) * SIDE;
  // Each 32 work-items cover 8 by 4 squares, and so share most of their reads.
  const int x = item % 8 + item / 32 % 2 * 8;
  const int y = item / 8 % 4 + item / 64 * 4;
  const int a_row = item / 2, a_column = item % 2 * 4;
  const int b_row = item / 32, b_quad = item % 32;

  float4 totals[8][2];
#pragma unroll
  for (int row = 0; row < 8; ++row) totals[row][0] = totals[row][1] = 0.0f;

  // A pass fetches the tile at `depth`, and meanwhile multiplies the one before it.
  for (int depth = 0, spare = 0; depth < k + DEPTH; depth += DEPTH, spare ^= 1) {
    float4 a_next[FETCHES], b_next[FETCHES];
#pragma unroll
    for (int f = 0; f < FETCHES; ++f) {
      a_next[f] = load_quad(a, top + a_row, depth + 8 * f + a_column, m, k);
      b_next[f] = load_quad(b, depth + 8 * f + b_row, left + 4 * b_quad, k, n);
    }
    if (depth > 0) accumulate(totals, a_tiles[spare ^ 1] + y, b_tiles[spare ^ 1] + x);
#pragma unroll
    for (int f = 0; f < FETCHES; ++f) {
      store_transposed(a_next[f], a_tiles[spare], a_row, 8 * f + a_column);
      b_tiles[spare][(8 * f + b_row) * B_PITCH + b_quad] = b_next[f];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

#pragma unroll
  for (int row = 0; row < 8; ++row) {
    const int c_row = top + row / 4 * (SIDE / 2) + 4 * y + row % 4;
    store_quad(totals[row][0], c, c_row, left + 4 * x, m, n);
    store_quad(totals[row][1], c, c_row, left + 4 * x + SIDE / 2, m, n);
  }
}
