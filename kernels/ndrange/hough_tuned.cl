// Hough circles turned inside out: each row of votes gathers from the edges that can reach it.
// A row fits in local memory, so it is counted there and written once.
//
// Layout:   picture and votes as in hough.h; offsets holds offset_to_centre for each radius and
//           angle. Row y has counts[y] edges, and the k-th is in column columns[k * height + y],
//           so that neighbouring angles read neighbouring addresses.
// Requires: list_edges on GROUP x height work-items, then vote on GROUP x height x RADII. A width
//           of at most MAX_WIDTH. The votes need not be zeroed.
// Tunable:  GROUP: about 128 suits a GPU, and 1, which needs no atomics, a CPU; MAX_WIDTH.
// Partner:  swi/hough_tuned.cl loops over the rows.

#include "../hough.h"

#ifndef GROUP
#define GROUP 128
#endif
#ifndef MAX_WIDTH
#define MAX_WIDTH 1024
#endif

#if GROUP == 1
#define COUNT_ONE(counter) (*(counter))++
#else
#define COUNT_ONE(counter) atomic_inc(counter)
#endif

__attribute__((reqd_work_group_size(GROUP, 1, 1))) kernel void list_edges(
    global int* restrict counts, global short* restrict columns,
    global const uchar* restrict picture, int width, int height) {
  local int count;
  const int item = get_local_id(0), y = get_group_id(1);
  if (item == 0) count = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int x = item; x < width; x += GROUP) {
    if (picture[y * width + x] == EDGE) columns[COUNT_ONE(&count) * height + y] = x;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item == 0) counts[y] = count;
}

__attribute__((reqd_work_group_size(GROUP, 1, 1))) kernel void vote(
    global int* restrict votes, global const int* restrict counts,
    global const short* restrict columns, global const short2* restrict offsets, int width,
    int height) {
  // With a margin on each side, no vote needs a test of its column.
  local int padded_row[MAX_WIDTH + 2 * REACH];
  local int* row = padded_row + REACH;
  const int item = get_local_id(0), y = get_group_id(1), plane = get_group_id(2);
  for (int x = item; x < width + 2 * REACH; x += GROUP) padded_row[x] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int angle = item; angle < ANGLES; angle += GROUP) {
    const short2 offset = offsets[plane * ANGLES + angle];
    const int edge_y = y - offset.y;
    if (edge_y < 0 || edge_y >= height) continue;
    const int count = counts[edge_y];
    local int* shifted = row + offset.x;
    global const short* column = columns + edge_y;
    for (int k = 0; k < count; ++k, column += height) COUNT_ONE(shifted + *column);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int x = item; x < width; x += GROUP) votes[(plane * height + y) * width + x] = row[x];
}
