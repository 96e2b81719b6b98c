// Hough circles in one nest of loops.
//
// Layout:   see hough.h.
// Requires: one work-item; votes zeroed. Any size.
// Tunable:  DIRECTION.
// Partner:  ndrange/hough.cl has a work-item for each pixel, and so needs atomics.

#include "../fpga.h"
#include "../hough.h"

FPGA_SINGLE_WORK_ITEM
__attribute__((reqd_work_group_size(1, 1, 1))) kernel void hough(
    global int* restrict votes, global const uchar* restrict picture,
    global const float2* restrict directions, int width, int height) {
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      if (picture[y * width + x] != EDGE) continue;
      FPGA_LOOP_COALESCE
      for (int plane = 0; plane < RADII; ++plane) {
        for (int angle = 0; angle < ANGLES; ++angle) {
          const int2 centre =
              (int2)(x, y) + offset_to_centre(DIRECTION(angle, directions), FIRST_RADIUS + plane);
          if (is_inside(centre, width, height)) {
            ++votes[(plane * height + centre.y) * width + centre.x];
          }
        }
      }
    }
  }
}
