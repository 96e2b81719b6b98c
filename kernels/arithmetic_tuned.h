// CHAINS of the chains of arithmetic.h side by side. Each step of one chain waits for the last, so
// the others fill the pipeline and the vector lanes meanwhile.

#ifndef KERNELS_ARITHMETIC_TUNED_H
#define KERNELS_ARITHMETIC_TUNED_H

#include "arithmetic.h"

#ifndef CHAINS
#define CHAINS 64
#endif

// The chains from `first` on, as far as there are any.
INLINE void run_chains(global T* results, global const T* operands, uint first, uint n,
                       uint steps) {
  T x[CHAINS], operand[CHAINS];
#pragma unroll
  for (uint c = 0; c < CHAINS; ++c) {
    x[c] = 1;
    operand[c] = operands[min(first + c, n - 1)];
  }
  T step = 0;
  for (uint i = 0; i < steps; ++i) {
    step += 1;
#pragma unroll
    for (uint c = 0; c < CHAINS; ++c) x[c] = OPERATION(x[c], operand[c]) + step;
  }
#pragma unroll
  for (uint c = 0; c < CHAINS; ++c) {
    if (first + c < n) results[first + c] = x[c];
  }
}

#endif
