// counts[v] = how many of the values equal v, counted with global atomics.
//
// Layout:   n bytes in, 256 counts out.
// Requires: clear_counts on 256 work-items, then histogram on n or more. Any n.
// Partner:  swi/histogram.cl owns its bins; here every work-item competes for them.

kernel void clear_counts(global uint* counts) { counts[get_global_id(0)] = 0; }

kernel void histogram(global uint* restrict counts, global const uchar* restrict values, uint n) {
  const uint i = get_global_id(0);
  if (i < n) atomic_inc(&counts[values[i]]);
}
