// result[i] = scale * scene[i] * conj(pattern[i]), the middle step of an FFT correlation.
//
// Layout:   n complex numbers in each buffer, as (real, imaginary).
// Requires: one work-item; buffers that do not overlap. Any n.
// Partner:  ndrange/complex_multiply.cl takes i from its global id; here a loop counts it.

__attribute__((reqd_work_group_size(1, 1, 1))) kernel void complex_multiply(
    global float2* restrict result, global const float2* restrict scene,
    global const float2* restrict pattern, uint n, float scale) {
  for (uint i = 0; i < n; ++i) {
    const float2 s = scene[i];
    const float2 p = pattern[i];
    result[i] = scale * (float2)(s.x * p.x + s.y * p.y, s.y * p.x - s.x * p.y);
  }
}
