// c = a * b: a group makes a tile of c, and each work-item a part of it in registers. Suits a GPU.
//
// Layout:   row-major floats: a is m by k, b is k by n, c is m by n.
// Requires: GROUP * ceil(n / COLUMNS) by ceil(m / ROWS) work-items; c overlaps neither input. Any
//           sizes; wide loads need n and k to be multiples of 4.
// Tunable:  ROWS and COLUMNS of a tile: 128 or 256. ITEM_ROWS and ITEM_COLUMNS of a work-item's
//           part: 8 or 16. They make GROUP, which must be 128 or 256.
//           DEPTH, the part of k that is in local memory at a time: 8 or 16.
//           PADDING, 0 or 1 float4 after each row of a's transposed tile, against bank conflicts.
//           LEAD, how many steps before the barrier the next tiles are stored: 0 to DEPTH - 1.
//           BY_COLUMNS and ZIGZAG, 0 or 1: the order of a step's products. It decides which
//           operands the hardware can reuse.
//           WIDE, 0 or 1: makes the defaults those that suit an H200 at 4096 by 4096.
// Partner:  matrix_multiply_tiled.cl reads local memory twice for each product; this reads it four
//           times for 64, and fetches all that it needs one step ahead.

#include "../hints.h"

#ifndef WIDE
#define WIDE 0
#endif
#ifndef ROWS
#define ROWS 128
#endif
#ifndef COLUMNS
#define COLUMNS (WIDE ? 256 : 128)
#endif
#ifndef ITEM_ROWS
#define ITEM_ROWS (WIDE ? 16 : 8)
#endif
#ifndef ITEM_COLUMNS
#define ITEM_COLUMNS 8
#endif
// Wide tiles of depth 16 take 48 KB, and a device need only have 32.
#if !defined(DEPTH) && defined(__NV_CL_C_VERSION)
#define DEPTH (WIDE ? 16 : 8)
#elif !defined(DEPTH)
#define DEPTH 8
#endif
#ifndef PADDING
#define PADDING (DEPTH == 8)  // deeper tiles can leave no room for it
#endif
#ifndef LEAD
#define LEAD (WIDE ? 2 : 1)
#endif
#ifndef BY_COLUMNS
#define BY_COLUMNS 0
#endif
#ifndef ZIGZAG
#define ZIGZAG 1
#endif

#define GROUP (ROWS / ITEM_ROWS * (COLUMNS / ITEM_COLUMNS))
#define A_PITCH (ROWS / 4 + PADDING)
#define B_PITCH (COLUMNS / 4)
#define A_FETCHES (ROWS * DEPTH / 4 / GROUP)
#define B_FETCHES (COLUMNS * DEPTH / 4 / GROUP)
// 32 neighbouring work-items lie 8 across and 4 down, and so share most of their reads.
#define ACROSS 8
#define DOWN 4
#define EACH(i, count) _Pragma("unroll") for (int i = 0; i < (count); ++i)

// Four elements of a row. Zeros outside the matrix.
INLINE float4 load_quad(global const float* matrix, int row, int column, int rows, int columns) {
  if (row >= rows || column >= columns) return 0.0f;
  global const float* at = matrix + row * columns + column;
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

// Where in the tiles of a and b a work-item's fetch number f lies: (column, row).
INLINE int2 place_in_a(int item, int f) {
  return (int2)(item % 2 * 4 + f * GROUP / 2 / ROWS * 8, (item + f * GROUP) / 2 % ROWS);
}

INLINE int2 place_in_b(int item, int f) {
  return (int2)(item % B_PITCH * 4, item / B_PITCH + f * (GROUP / B_PITCH));
}

// `whole` says that both tiles are aligned and lie inside their matrices.
INLINE void fetch(float4* from_a, float4* from_b, global const float* a, global const float* b,
                  int m, int n, int k, int2 corner, int depth, bool whole) {
  const int item = get_local_id(0);
  if (whole) {
    EACH(f, A_FETCHES) {
      const int2 at = place_in_a(item, f);
      from_a[f] = *(global const float4*)(a + ((corner.y + at.y) * k + at.x) + depth);
    }
    EACH(f, B_FETCHES) {
      const int2 at = place_in_b(item, f);
      from_b[f] = *(global const float4*)(b + ((depth + at.y) * n + corner.x + at.x));
    }
    return;
  }
  EACH(f, A_FETCHES) {
    const int2 at = place_in_a(item, f);
    from_a[f] = load_quad(a, corner.y + at.y, depth + at.x, m, k);
  }
  EACH(f, B_FETCHES) {
    const int2 at = place_in_b(item, f);
    from_b[f] = load_quad(b, depth + at.y, corner.x + at.x, k, n);
  }
}

// a's tile is transposed, so that a step reads a row of each.
INLINE void stage(const float4* from_a, const float4* from_b, local float4* a_tile,
                  local float4* b_tile) {
  const int item = get_local_id(0);
  EACH(f, A_FETCHES) {
    const int2 at = place_in_a(item, f);
    local float* column = (local float*)(a_tile + at.x * A_PITCH) + at.y;
    column[0] = from_a[f].x;
    column[4 * A_PITCH] = from_a[f].y;
    column[8 * A_PITCH] = from_a[f].z;
    column[12 * A_PITCH] = from_a[f].w;
  }
  EACH(f, B_FETCHES) {
    const int2 at = place_in_b(item, f);
    b_tile[at.y * B_PITCH + at.x / 4] = from_b[f];
  }
}

// What one step multiplies: a part of a column of a, and of a row of b.
typedef struct {
  float a[ITEM_ROWS], b[ITEM_COLUMNS];
} Factors;

INLINE void unpack(float4 quad, float* to) {
  to[0] = quad.x;
  to[1] = quad.y;
  to[2] = quad.z;
  to[3] = quad.w;
}

// A work-item's part is squares of 4 by 4, with its neighbours' squares between them.
INLINE void read_factors(Factors* factors, local const float4* a_row, local const float4* b_row) {
  EACH(q, ITEM_ROWS / 4) unpack(a_row[q * DOWN], factors->a + 4 * q);
  EACH(q, ITEM_COLUMNS / 4) unpack(b_row[q * ACROSS], factors->b + 4 * q);
}

INLINE void accumulate(float totals[ITEM_ROWS][ITEM_COLUMNS], const Factors* factors) {
  const int length = BY_COLUMNS ? ITEM_ROWS : ITEM_COLUMNS;
  EACH(line, BY_COLUMNS ? ITEM_COLUMNS : ITEM_ROWS) {
    EACH(i, length) {
      const int along = ZIGZAG && line % 2 == 1 ? length - 1 - i : i;
      const int row = BY_COLUMNS ? along : line, column = BY_COLUMNS ? line : along;
      totals[row][column] += factors->a[row] * factors->b[column];
    }
  }
}

__attribute__((reqd_work_group_size(GROUP, 1, 1))) OWN_VECTORS kernel void
matrix_multiply_registers(global float* restrict c, global const float* restrict a,
                          global const float* restrict b, int m, int n, int k) {
  local float4 a_tiles[2][DEPTH * A_PITCH];
  local float4 b_tiles[2][DEPTH * B_PITCH];
  const int item = get_local_id(0), lane = item % 32, team = item / 32;
  const int teams_across = COLUMNS / (ACROSS * ITEM_COLUMNS);
  const int2 corner = (int2)(get_group_id(0) * COLUMNS, get_group_id(1) * ROWS);
  // Local memory serves two lanes in one access when they are neighbours and read the same words.
  const int x = lane / 2 % ACROSS + team % teams_across * (ACROSS * ITEM_COLUMNS / 4);
  const int y = lane / (2 * ACROSS) * 2 + lane % 2 + team / teams_across * (DOWN * ITEM_ROWS / 4);
  const bool inside = corner.y + ROWS <= m && corner.x + COLUMNS <= n && n % 4 == 0 && k % 4 == 0;
  const int whole_depth = inside ? k / DEPTH * DEPTH : 0;

  float totals[ITEM_ROWS][ITEM_COLUMNS];
  EACH(row, ITEM_ROWS) EACH(column, ITEM_COLUMNS) totals[row][column] = 0.0f;
  float4 from_a[A_FETCHES], from_b[B_FETCHES];
  fetch(from_a, from_b, a, b, m, n, k, corner, 0, false);
  stage(from_a, from_b, a_tiles[0], b_tiles[0]);
  barrier(CLK_LOCAL_MEM_FENCE);
  local const float4* a_tile = a_tiles[0] + y;
  local const float4* b_tile = b_tiles[0] + x;
  Factors factors[2];
  read_factors(factors, a_tile, b_tile);

  // A pass fetches the tiles at `depth`, and meanwhile multiplies the ones before them. Its last
  // step comes after the barrier, where it hides the first read of the new tiles.
#pragma unroll 1
  for (int depth = DEPTH, spare = 1; depth < k + DEPTH; depth += DEPTH, spare ^= 1) {
    fetch(from_a, from_b, a, b, m, n, k, corner, depth, depth < whole_depth);
    UNROLL_ON_GPU
    for (int step = 1; step < DEPTH; ++step) {
      if (step == DEPTH - LEAD) stage(from_a, from_b, a_tiles[spare], b_tiles[spare]);
      read_factors(factors + step % 2, a_tile + step * A_PITCH, b_tile + step * B_PITCH);
      accumulate(totals, factors + 1 - step % 2);
    }
    if (LEAD == 0) stage(from_a, from_b, a_tiles[spare], b_tiles[spare]);
    barrier(CLK_LOCAL_MEM_FENCE);
    a_tile = a_tiles[spare] + y;
    b_tile = b_tiles[spare] + x;
    read_factors(factors, a_tile, b_tile);
    accumulate(totals, factors + 1);
  }

  EACH(row, ITEM_ROWS) EACH(q, ITEM_COLUMNS / 4) {
    const float* sums = totals[row] + 4 * q;
    store_quad((float4)(sums[0], sums[1], sums[2], sums[3]), c,
               corner.y + 4 * (y + row / 4 * DOWN) + row % 4, corner.x + 4 * (x + q * ACROSS), m,
               n);
  }
}
