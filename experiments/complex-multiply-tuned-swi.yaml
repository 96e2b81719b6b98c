name: complex-multiply-tuned-swi
question: How much faster than the plain loop can a single work-item be made?
description: >
  Inside the cache the arithmetic sets the time. Beyond it one core's share of the memory does.
params:
  n: [2^16, 2^22]
  scale: 0.5
deep: {n: 1000}
data:
  scene:   {type: float2, count: n, init: {uniform: [-1, 1]}}
  pattern: {type: float2, count: n, init: {uniform: [-1, 1]}}
  result:  {type: float2, count: n, role: output}
variants:
  swi:
    description: One work-item loops over the elements.
    source: ../kernels/swi/complex_multiply.cl
    args: [result, scene, pattern, n, scale]
    global: 1
  swi-tuned:
    description: Four vectors at a time, stored past the cache when the data is large.
    params: {lanes: [8, 16]}
    source: ../kernels/swi/complex_multiply_tuned.cl
    defines: {LANES: lanes, PACKS: 4, STREAMING: n > 2^20}
    args: [result, scene, pattern, n, scale]
    global: 1
verify: {rtol: 1e-5}
work: {bytes: 24 * n, flops: 8 * n}
measure: {window: 1s}
