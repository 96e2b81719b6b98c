// Writes (x / width, y / height, 0, 1) to every pixel of an image.
//
// Layout:   an RGBA image of width x height pixels.
// Requires: at least width x height work-items, in groups of any size. Any size.
// Partner:  gradient.cl writes to a buffer.

kernel void gradient(write_only image2d_t frame, int width, int height) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x < width && y < height) {
    const float4 colour = (float4)((float)x / width, (float)y / height, 0.0f, 1.0f);
    write_imagef(frame, (int2)(x, y), colour);
  }
}
