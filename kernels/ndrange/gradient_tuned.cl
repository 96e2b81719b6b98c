// The gradient frame, four pixels for each work-item.
//
// Layout:   as in gradient.cl.
// Requires: at least width / 4 x height work-items, rounded up, in groups of any size. Any size.
// Partner:  swi/gradient_tuned.cl loops over the same spans of pixels.

#include "../gradient_tuned.h"

OWN_VECTORS
kernel void gradient(global half* restrict frame, int width, int height) {
  const int x = get_global_id(0) * SPAN, y = get_global_id(1);
  if (x < width && y < height) write_span(frame, x, y, width, 1.0f / (float2)(width, height));
}
