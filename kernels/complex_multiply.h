// scale * s * conj(p), for one complex number and for a pack of them.
//
// Tunable: LANES, the floats in a pack: 2, 4, 8 or 16.

#ifndef KERNELS_COMPLEX_MULTIPLY_H
#define KERNELS_COMPLEX_MULTIPLY_H

#include "hints.h"

#ifndef LANES
#define LANES 8
#endif

#define PACK_SIZE (LANES / 2)
#define FLOATS_PASTED(lanes) float##lanes
#define FLOATS(lanes) FLOATS_PASTED(lanes)
typedef FLOATS(LANES) Pack;

INLINE float2 product(float2 s, float2 p, float scale) {
  return scale * (float2)(s.x * p.x + s.y * p.y, s.y * p.x - s.x * p.y);
}

INLINE Pack pack_product(Pack s, Pack p, float scale) {
  Pack sums;
  sums.even = s.even * p.even + s.odd * p.odd;
  sums.odd = s.odd * p.even - s.even * p.odd;
  return scale * sums;
}

#endif
