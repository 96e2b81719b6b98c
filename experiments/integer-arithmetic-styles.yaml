name: integer-arithmetic-styles
question: Which style runs many chains of dependent multiplies faster?
description: >
  Each chain is x = x × operand + step, in 32 bits. A step waits for the one before, so speed comes
  from overlapping chains: across work-items, or within one.
params:
  n: 2^15
  length: 256
deep: {n: 100, length: 8}
data:
  operands: {type: uint, count: n, init: {uniform: [1, 2^31 - 1]}}
  results:  {type: uint, count: n, role: output}
variants:
  swi:
    description: One work-item runs one chain after another.
    source: ../kernels/swi/arithmetic.cl
    args: [results, operands, n, length]
    global: 1
  ndrange:
    description: One work-item for each chain.
    source: ../kernels/ndrange/arithmetic.cl
    args: [results, operands, n, length]
    global: round_up(n, 256)
  swi-tuned:
    description: One work-item runs 64 chains side by side.
    source: ../kernels/swi/arithmetic_tuned.cl
    defines: {CHAINS: 64}
    args: [results, operands, n, length]
    global: 1
  ndrange-tuned:
    description: Each work-item runs 64 chains side by side, which suits a CPU.
    source: ../kernels/ndrange/arithmetic_tuned.cl
    defines: {CHAINS: 64}
    args: [results, operands, n, length]
    global: round_up(ceil_div(n, 64), 32)
work: {items: n * length, unit: operation}
measure: {window: 1s}
