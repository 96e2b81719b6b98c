// The looping complex multiply, which asks for its global id and never uses it.
//
// Layout:   as in complex_multiply.cl.
// Requires: one work-item; buffers that do not overlap. Any n.
// Partner:  complex_multiply.cl lacks the call. Intel's FPGA compiler tells the two styles apart
//           by such calls, hence the suspicion that this one costs time.

__attribute__((reqd_work_group_size(1, 1, 1))) kernel void complex_multiply(
    global float2* restrict result, global const float2* restrict scene,
    global const float2* restrict pattern, uint n, float scale) {
  const size_t id = get_global_id(0);
  (void)id;
  for (uint i = 0; i < n; ++i) {
    const float2 s = scene[i];
    const float2 p = pattern[i];
    result[i] = scale * (float2)(s.x * p.x + s.y * p.y, s.y * p.x - s.x * p.y);
  }
}
