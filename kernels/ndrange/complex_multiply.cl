// result[i] = scale * scene[i] * conj(pattern[i]), the middle step of an FFT correlation.
//
// Layout:   n complex numbers in each buffer, as (real, imaginary).
// Requires: at least n work-items, in groups of 256; buffers that do not overlap. Any n.
// Partner:  swi/complex_multiply.cl counts i in a loop; here it is the global id.

__attribute__((reqd_work_group_size(256, 1, 1))) kernel void complex_multiply(
    global float2* restrict result, global const float2* restrict scene,
    global const float2* restrict pattern, uint n, float scale) {
  const size_t i = get_global_id(0);
  if (i < n) {
    const float2 s = scene[i];
    const float2 p = pattern[i];
    result[i] = scale * (float2)(s.x * p.x + s.y * p.y, s.y * p.x - s.x * p.y);
  }
}
