// Writes the gradient four pixels at a time, with reciprocals in place of divisions.

#ifndef KERNELS_GRADIENT_TUNED_H
#define KERNELS_GRADIENT_TUNED_H

#include "hints.h"

#define SPAN 4

// From (x, y) to the right, each pixel's four halves in one word. Only red differs among them, so
// the rest is converted once. NVIDIA's vstorea_half16 would store the halves one by one.
INLINE ulong4 span_at(int x, int y, float2 scale) {
  ushort4 reds, rest;
  vstorea_half4(((float)x + (float4)(0.0f, 1.0f, 2.0f, 3.0f)) * scale.x, 0, (private half*)&reds);
  vstorea_half4((float4)(0.0f, y * scale.y, 0.0f, 1.0f), 0, (private half*)&rest);
  return convert_ulong4(reds) | as_ulong(rest);
}

// The span at (x, y), as far as the row goes.
INLINE void write_span(global half* frame, int x, int y, int width, float2 scale) {
  const ulong4 span = span_at(x, y, scale);
  global ulong* pixels = (global ulong*)frame + y * width + x;
  if (width % SPAN == 0) {
    *(global ulong4*)pixels = span;
    return;
  }
  pixels[0] = span.s0;
  if (x + 1 < width) pixels[1] = span.s1;
  if (x + 2 < width) pixels[2] = span.s2;
  if (x + 3 < width) pixels[3] = span.s3;
}

#endif
