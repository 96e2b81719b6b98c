// counts[v] += how many of the values equal v, counted by each group on its own. Suits a GPU.
//
// Layout:   n bytes in, 256 counts out.
// Requires: cleared counts. Any n, and any number of groups.
// Partner:  histogram.cl makes a global atomic for each value; here those are local, and a group
//           makes one global atomic for each bin.

#define BINS 256

__attribute__((reqd_work_group_size(BINS, 1, 1))) kernel void histogram_local(
    global uint* restrict counts, global const uchar* restrict values, uint n) {
  local uint bins[BINS];
  const uint bin = get_local_id(0);
  bins[bin] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint quad = get_global_id(0); quad < n / 4; quad += get_global_size(0)) {
    const uchar4 four = ((global const uchar4*)values)[quad];
    atomic_inc(&bins[four.x]);
    atomic_inc(&bins[four.y]);
    atomic_inc(&bins[four.z]);
    atomic_inc(&bins[four.w]);
  }
  if (get_global_id(0) < n % 4) atomic_inc(&bins[values[n - 1 - get_global_id(0)]]);
  barrier(CLK_LOCAL_MEM_FENCE);

  if (bins[bin] != 0) atomic_add(&counts[bin], bins[bin]);
}
