// Aligned float streams of the shapes that FPGAMemBench measured: READS arrays in, WRITES arrays
// out, WIDTH floats of each in a cycle.

#define STREAMS                                                                                   \
  global const float* restrict a, global const float* restrict b, global const float* restrict c, \
      global float* restrict x, global float* restrict y

void move(STREAMS, long i) {
  const float value = a[i] + (READS > 1 ? b[i] : 0) + (READS > 2 ? c[i] : 0);
  // With nothing to write, a store that the data never triggers keeps the load alive.
  if (WRITES > 0 || value < -2) x[i] = value;
  if (WRITES > 1) y[i] = value;
}

kernel void looping(STREAMS, long count) {
#pragma unroll WIDTH
  for (long i = 0; i < count; ++i) move(a, b, c, x, y, i);
}

// The compiler allows 16 lanes at most, so a wider stream gives each work-item several floats.
__attribute__((reqd_work_group_size(64, 1, 1), num_simd_work_items(LANES))) kernel void ndrange(
    STREAMS) {
#pragma unroll
  for (int j = 0; j < WIDTH / LANES; ++j) {
    move(a, b, c, x, y, get_global_id(0) * (WIDTH / LANES) + j);
  }
}
