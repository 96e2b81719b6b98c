// What the Hough circle kernels share. Each edge pixel votes for the centres that lie at each
// radius and each whole degree from it.
//
// Layout:  picture     width * height bytes, row by row; 255 marks an edge
//          votes       RADII planes of width * height counts, the smallest radius first
//          directions  (cosine, sine) of each degree
// Tunable: DIRECTION, where directions come from: ACCURATE, NATIVE or TABLE.

#ifndef KERNELS_HOUGH_H
#define KERNELS_HOUGH_H

#include "hints.h"

#define EDGE 255
#define FIRST_RADIUS 90
#define RADII 20
#define ANGLES 360
#define REACH (FIRST_RADIUS + RADII)  // no offset is longer

#define RADIANS(angle) ((angle) * (M_PI_F / 180.0f))
#define ACCURATE(angle, table) (float2)(cos(RADIANS(angle)), sin(RADIANS(angle)))
#define NATIVE(angle, table) (float2)(native_cos(RADIANS(angle)), native_sin(RADIANS(angle)))
#define TABLE(angle, table) table[angle]

#ifndef DIRECTION
#define DIRECTION ACCURATE
#endif

// 91 cos 60° is exactly 45.5, so adding 0.5 would leave the rounding to the last bit of the
// cosine. With 0.502, every product stays 0.0005 from a tie, and all devices cast the same votes.
INLINE int2 offset_to_centre(float2 direction, int radius) {
  return convert_int2(floor((float)radius * direction + 0.502f));
}

INLINE bool is_inside(int2 point, int width, int height) {
  return point.x >= 0 && point.x < width && point.y >= 0 && point.y < height;
}

#endif
