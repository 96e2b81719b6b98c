// Compute-bound: its time is proportional to `steps`, so a difference can be planted exactly. The
// chain converges, so any large number of steps gives the same answer.
__kernel void spin(__global float* out, __global const float* in, int steps) {
  const size_t i = get_global_id(0);
  const float target = in[i];
  float x = 0;
  for (int step = 0; step < steps; ++step) x = 0.5f * x + target;
  out[i] = x;
}
