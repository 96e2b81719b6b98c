name: complex-multiply-short-window
question: What can 5 ms of measuring tell about an unused id, and about the two styles?
description: >
  The first two variants do the same work, and the third differs in style. A short window can show a
  large difference, but seldom that there is none. complex-multiply-long-window is the same
  comparison with 3 s.
params:
  n: 2^12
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
  swi-unused-id:
    description: The same loop, with a call of get_global_id whose result is not used.
    source: ../kernels/swi/complex_multiply_unused_id.cl
    args: [result, scene, pattern, n, scale]
    global: 1
    expect: {findings: [identical-code]}
  ndrange:
    description: One work-item for each element, in groups of 256.
    source: ../kernels/ndrange/complex_multiply.cl
    args: [result, scene, pattern, n, scale]
    global: round_up(n, 256)
verify: {rtol: 1e-5}
work: {bytes: 24 * n, flops: 8 * n}
measure: {window: 5ms}
