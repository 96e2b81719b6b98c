name: complex-multiply-tuned
question: Beyond the cache, how close does a tuned NDRange complex multiply come to a plain copy?
description: >
  The copy reads and writes as many bytes as the multiply, so equal times mean equal bandwidth.
  complex-multiply-tuned-swi has the single-work-item side, at a size that a GPU can finish.
params:
  n: 2^25
  scale: 0.5
deep: {n: 1000}
data:
  scene:   {type: float2, count: n, init: {uniform: [-1, 1]}}
  pattern: {type: float2, count: n, init: {uniform: [-1, 1]}}
  result:  {type: float2, count: n, role: output}
  original: {type: float, count: 3 * n}
  copied:   {type: float, count: 3 * n, role: output}
variants:
  ndrange:
    description: One work-item for each element, in groups of 256.
    source: ../kernels/ndrange/complex_multiply.cl
    args: [result, scene, pattern, n, scale]
    global: round_up(n, 256)
  ndrange-tuned:
    description: A vector for each work-item, stored past the cache. 4 lanes suit a GPU, 16 a CPU.
    params: {lanes: [4, 16]}
    source: ../kernels/ndrange/complex_multiply_tuned.cl
    defines: {LANES: lanes, GROUP: 512}
    args: [result, scene, pattern, n, scale]
    global: round_up(ceil_div(2 * n, lanes), 512)
  copy:
    description: A plain copy, for scale.
    source: ../kernels/ndrange/copy.cl
    defines: {LANES: 4}
    args: [copied, original, 3 * n]
    global: round_up(ceil_div(3 * n, 4), 256)
    work: {bytes: 24 * n}
    verify:
      reference:
        source: ../kernels/ndrange/copy.cl
        args: [copied, original, 3 * n]
        global: round_up(3 * n, 256)
verify: {rtol: 1e-5}
work: {bytes: 24 * n, flops: 8 * n}
measure: {window: 1s}
