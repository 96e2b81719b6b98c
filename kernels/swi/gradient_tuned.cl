// The gradient frame, four pixels at a time.
//
// Layout:   as in gradient.cl.
// Requires: one work-item. Any size.
// Partner:  ndrange/gradient_tuned.cl has a work-item for each four pixels.

#include "../fpga.h"
#include "../gradient_tuned.h"

FPGA_SINGLE_WORK_ITEM
__attribute__((reqd_work_group_size(1, 1, 1))) kernel void gradient(global half* restrict frame,
                                                                    int width, int height) {
  const float2 scale = 1.0f / (float2)(width, height);
  FPGA_LOOP_COALESCE
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; x += SPAN) write_span(frame, x, y, width, scale);
  }
}
