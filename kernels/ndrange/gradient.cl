// Writes (x / width, y / height, 0, 1) to every pixel of a frame.
//
// Layout:   width * height pixels of four halves, row by row.
// Requires: at least width x height work-items, in groups of any size. Any size.
// Partner:  swi/gradient.cl counts x and y in two loops; here they are the global id.

kernel void gradient(global half* restrict frame, int width, int height) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x < width && y < height) {
    const float4 colour = (float4)((float)x / width, (float)y / height, 0.0f, 1.0f);
    vstorea_half4(colour, y * width + x, frame);
  }
}
