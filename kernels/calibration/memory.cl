// Streams through memory. The buffers hold whole vectors for every work-item, so there are no
// bounds checks. Each kernel is defined for uint4, which suits a GPU, and uint16, which suits a
// CPU.

#define FETCHES 16

uint total_uint4(uint4 v) { return v.x + v.y + v.z + v.w; }
uint total_uint16(uint16 v) { return total_uint4(v.lo.lo + v.lo.hi + v.hi.lo + v.hi.hi); }

// The source holds ones. Any work-item with another total would store it, so no load can be
// dropped, and yet only one store is made.
void report(__global uint* mean, uint total, uint count) {
  if (total != count || get_global_id(0) == 0) *mean = total / count;
}

#define READ(T, first, stride)                                                                \
  T sum = 0;                                                                                  \
  _Pragma("unroll") for (uint k = 0; k < FETCHES; ++k) sum += source[(first) + k * (stride)]; \
  report(mean, total_##T(sum), FETCHES* vec_step(T));

#define KERNELS(T)                                                                               \
  /* A group reads one tile. Groups past the last tile start over, and find it in cache. */      \
  __kernel void read_tiles_##T(__global uint* mean, __global const T* source, uint tiles) {      \
    const size_t tile = (uint)get_group_id(0) % tiles;                                           \
    READ(T, tile* get_local_size(0) * FETCHES + get_local_id(0), get_local_size(0))              \
  }                                                                                              \
  /* Reads 16 distant streams at once. */                                                        \
  __kernel void read_streams_##T(__global uint* mean, __global const T* source){                 \
      READ(T, get_global_id(0),                                                                  \
           get_global_size(0))} __kernel void copy_##T(__global T* restrict target,              \
                                                       __global const T* restrict source) {      \
    target[get_global_id(0)] = source[get_global_id(0)];                                         \
  }                                                                                              \
  /* Four loads are in flight before the first store. */                                         \
  __kernel void copy_tiles_##T(__global T* restrict target, __global const T* restrict source) { \
    const size_t step = get_local_size(0);                                                       \
    const size_t first = get_group_id(0) * step * 4 + get_local_id(0);                           \
    T held[4];                                                                                   \
    _Pragma("unroll") for (uint k = 0; k < 4; ++k) held[k] = source[first + k * step];           \
    _Pragma("unroll") for (uint k = 0; k < 4; ++k) target[first + k * step] = held[k];           \
  }

KERNELS(uint4)
KERNELS(uint16)

// A work-item reads one block of 64 KiB. Those past the last block start over.
__kernel void read_blocks(__global uint* mean, __global const uint16* source, uint blocks) {
  source += get_global_id(0) % blocks * 1024;
  uint16 sum = 0;
  for (uint i = 0; i < 1024; i += 4) {
    sum += (source[i] + source[i + 1]) + (source[i + 2] + source[i + 3]);
  }
  report(mean, total_uint16(sum), 1024 * 16);
}
