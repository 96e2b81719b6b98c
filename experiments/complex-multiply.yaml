name: complex-multiply
question: Is one looping work-item slower than one work-item per element?
description: >
  Both kernels compute result[i] = scale × scene[i] × conj(pattern[i]), the middle step of an FFT
  correlation. The sizes take 0.4 MB, 25 MB and 1.6 GB: inside any cache, about the size of a
  last-level cache, and far beyond it.
params:
  n: [2^14, 2^20, 2^26]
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
    kernel: complex_multiply
    args: [result, scene, pattern, n, scale]
    global: 1
  ndrange:
    description: One work-item for each element, in groups of 256.
    source: ../kernels/ndrange/complex_multiply.cl
    kernel: complex_multiply
    args: [result, scene, pattern, n, scale]
    global: round_up(n, 256)
    local: 256
verify: {rtol: 1e-5}
work: {bytes: 24 * n, flops: 8 * n}
measure: {window: 3s, margin: 2%, timeout: 60s}
