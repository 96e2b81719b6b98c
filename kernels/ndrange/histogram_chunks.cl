// counts[v] += how many of the values equal v, counted by each work-item on its own. Suits a CPU.
//
// Layout:   n bytes in, 256 counts out.
// Requires: cleared counts; ceil(n / chunk) work-items. Any n and chunk.
// Tunable:  COPIES of the bins, which keep a run of equal values from waiting on one counter.
// Partner:  histogram.cl makes an atomic for each value; here a core counts a long run with none.

#define BINS 256
#ifndef COPIES
#define COPIES 4
#endif

__attribute__((reqd_work_group_size(1, 1, 1))) kernel void histogram_chunks(
    global uint* restrict counts, global const uchar* restrict values, uint n, uint chunk) {
  uint bins[BINS][COPIES] = {{0}};
  global const uchar* next = values + get_global_id(0) * chunk;
  uint left = min(chunk, n - (uint)get_global_id(0) * chunk);
  for (; left >= COPIES; left -= COPIES, next += COPIES) {
#pragma unroll
    for (int copy = 0; copy < COPIES; ++copy) ++bins[next[copy]][copy];
  }
  for (uint i = 0; i < left; ++i) ++bins[next[i]][0];

  for (int bin = 0; bin < BINS; ++bin) {
    uint total = 0;
#pragma unroll
    for (int copy = 0; copy < COPIES; ++copy) total += bins[bin][copy];
    if (total != 0) atomic_add(&counts[bin], total);
  }
}
