// Writes (x / width, y / height, 0, 1) to every pixel of a frame.
//
// Layout:   width * height pixels of four halves, row by row.
// Requires: one work-item. Any size.
// Partner:  ndrange/gradient.cl takes x and y from its global id; here two loops count them.

#include "../fpga.h"

FPGA_SINGLE_WORK_ITEM
__attribute__((reqd_work_group_size(1, 1, 1))) kernel void gradient(global half* restrict frame,
                                                                    int width, int height) {
  FPGA_LOOP_COALESCE
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const float4 colour = (float4)((float)x / width, (float)y / height, 0.0f, 1.0f);
      vstorea_half4(colour, y * width + x, frame);
    }
  }
}
