// What the CPU compilers must be told.

#ifndef KERNELS_HINTS_H
#define KERNELS_HINTS_H

// Before a helper function. Without it PoCL leaves a call in the innermost loop.
#define INLINE static inline __attribute__((always_inline))

// Before a kernel that is written with vectors. Without it Intel's runtime takes them apart to
// vectorise across work-items, which can be ten times slower.
#ifdef cl_intel_vec_len_hint
#define OWN_VECTORS __attribute__((intel_vec_len_hint(1)))
#else
#define OWN_VECTORS
#endif

// Before a long loop whose arrays must stay in a GPU's registers. A CPU has too few to gain, and
// its compiler would take many seconds.
#if defined(__x86_64__) || defined(__aarch64__)
#define UNROLL_ON_GPU _Pragma("unroll 1")
#else
#define UNROLL_ON_GPU _Pragma("unroll")
#endif

// Asks for the cache line of an element of a global buffer. PoCL ignores OpenCL's own prefetch.
#if defined(__x86_64__) || defined(__aarch64__)
#define PREFETCH(pointer) __builtin_prefetch(pointer, 0, 2)
#else
#define PREFETCH(pointer) prefetch(pointer, 1)
#endif

#endif
