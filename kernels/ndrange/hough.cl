// Hough circles with a work-item for each pixel, and atomic votes.
//
// Layout:   see hough.h.
// Requires: a work-item for each pixel, rounded up to groups of 16x16; votes zeroed. Any size.
// Tunable:  DIRECTION; UNROLL, the copies of the angle loop's body; NO_STORE, which is FLAWED and
//           leaves out the vote.
// Partner:  swi/hough.cl loops over the pixels, and so needs no atomics.

#include "../hough.h"

#ifndef UNROLL
#define UNROLL 1
#endif

__attribute__((reqd_work_group_size(16, 16, 1))) kernel void hough(
    global int* restrict votes, global const uchar* restrict picture,
    global const float2* restrict directions, int width, int height) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  if (!is_inside(pixel, width, height) || picture[pixel.y * width + pixel.x] != EDGE) return;

  for (int plane = 0; plane < RADII; ++plane) {
#pragma unroll UNROLL
    for (int angle = 0; angle < ANGLES; ++angle) {
      const int2 centre =
          pixel + offset_to_centre(DIRECTION(angle, directions), FIRST_RADIUS + plane);
      if (is_inside(centre, width, height)) {
#ifndef NO_STORE
        atomic_inc(&votes[(plane * height + centre.y) * width + centre.x]);
#endif
      }
    }
  }
}
