// A chain of dependent operations: x = OPERATION(x, operand) + step, for step = 1 to steps.
//
// The addition keeps the compiler from folding the chain and x from becoming a zero divisor. Its
// cost is in every variant. Divisions put x below the line, where no reciprocal can be hoisted.
//
// Requires: positive operands below half of the type's range; below 2^24 for MUL24; below 1 for a
//           float MULTIPLY.
// Tunable:  T, the type; OPERATION, one of the macros below.

#ifndef KERNELS_ARITHMETIC_H
#define KERNELS_ARITHMETIC_H

#include "hints.h"

#define XOR(x, operand) ((x) ^ (operand))
#define MULTIPLY(x, operand) ((x) * (operand))
#define DIVIDE(x, operand) ((operand) / (x))
#define MODULO(x, operand) ((operand) % (x))
// mul24 is defined for 24-bit factors only. MASKED_MULTIPLY pays for the same mask.
#define MUL24(x, operand) mul24(LOW_24_BITS(x), operand)
#define MASKED_MULTIPLY(x, operand) (LOW_24_BITS(x) * (operand))
#define LOW_24_BITS(x) (0xffffffu & (x))

#ifndef T
#define T uint
#endif
#ifndef OPERATION
#define OPERATION MULTIPLY
#endif

INLINE T chain(T operand, uint steps) {
  T x = 1;
  T step = 0;
  for (uint i = 0; i < steps; ++i) {
    step += 1;
    x = OPERATION(x, operand) + step;
  }
  return x;
}

#endif
