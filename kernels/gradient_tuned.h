// Writes the gradient four pixels at a time, with reciprocals in place of divisions.

#ifndef KERNELS_GRADIENT_TUNED_H
#define KERNELS_GRADIENT_TUNED_H

#include "hints.h"

#define SPAN 4

// The pixels from (x, y) to the right, as far as the row goes.
INLINE void write_span(global half* restrict frame, int x, int y, int width, int height) {
  const float4 red = ((float)x + (float4)(0.0f, 1.0f, 2.0f, 3.0f)) * (1.0f / width);
  const float3 rest = (float3)(y * (1.0f / height), 0.0f, 1.0f);
  const int first = y * width + x;
  if (x + SPAN <= width && first % SPAN == 0) {
    const float16 span = (float16)(red.s0, rest, red.s1, rest, red.s2, rest, red.s3, rest);
    vstorea_half16(span, first / SPAN, frame);
  } else {
    vstorea_half4((float4)(red.s0, rest), first, frame);
    if (x + 1 < width) vstorea_half4((float4)(red.s1, rest), first + 1, frame);
    if (x + 2 < width) vstorea_half4((float4)(red.s2, rest), first + 2, frame);
    if (x + 3 < width) vstorea_half4((float4)(red.s3, rest), first + 3, frame);
  }
}

#endif
