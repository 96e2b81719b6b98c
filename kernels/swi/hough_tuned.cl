// Hough circles turned inside out: each row of votes gathers from the edges that can reach it.
// A row fits on chip, so no read-modify-write goes to global memory.
//
// Layout:   as in ndrange/hough_tuned.cl.
// Requires: one work-item; list_edges, then vote. A width of at most MAX_WIDTH. The votes need not
//           be zeroed.
// Tunable:  MAX_WIDTH.
// Partner:  ndrange/hough_tuned.cl has a group for each row.

#include "../fpga.h"
#include "../hough.h"

#ifndef MAX_WIDTH
#define MAX_WIDTH 1024
#endif

FPGA_SINGLE_WORK_ITEM
__attribute__((reqd_work_group_size(1, 1, 1))) kernel void list_edges(
    global int* restrict counts, global short* restrict columns,
    global const uchar* restrict picture, int width, int height) {
  for (int y = 0; y < height; ++y) {
    int count = 0;
    for (int x = 0; x < width; ++x) {
      if (picture[y * width + x] == EDGE) columns[count++ * height + y] = x;
    }
    counts[y] = count;
  }
}

FPGA_SINGLE_WORK_ITEM
__attribute__((reqd_work_group_size(1, 1, 1))) kernel void vote(
    global int* restrict votes, global const int* restrict counts,
    global const short* restrict columns, global const short2* restrict offsets, int width,
    int height) {
  // With a margin on each side, no vote needs a test of its column.
  local int row[MAX_WIDTH + 2 * REACH];
  // For each angle whose row has edges: the offset to the centre, that row, and its count.
  local short4 voters[ANGLES];
  for (int plane = 0; plane < RADII; ++plane) {
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width + 2 * REACH; ++x) row[x] = 0;
      int waiting = 0;
#pragma unroll 4
      for (int angle = 0; angle < ANGLES; ++angle) {
        const short2 offset = offsets[plane * ANGLES + angle];
        const int edge_y = y - offset.y;
        const int count = edge_y >= 0 && edge_y < height ? counts[edge_y] : 0;
        voters[waiting] = (short4)(offset.x, edge_y, count, 0);
        waiting += count > 0;
      }
      // Most rows have an edge or two, and a loop over so few would never fill a pipeline. So each
      // pass takes one edge from every row that has any left.
      for (int k = 0; waiting > 0; ++k) {
        int kept = 0;
        FPGA_IVDEP_ARRAY(voters)
        for (int i = 0; i < waiting; ++i) {
          const short4 voter = voters[i];
          ++row[REACH + voter.x + columns[k * height + voter.y]];
          voters[kept] = voter;
          kept += k + 1 < voter.z;
        }
        waiting = kept;
      }
      for (int x = 0; x < width; ++x) votes[(plane * height + y) * width + x] = row[REACH + x];
    }
  }
}
