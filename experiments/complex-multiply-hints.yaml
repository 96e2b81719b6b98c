name: complex-multiply-hints
question: Do an unused id, a second work-item, unrolling or SIMD attributes change a loop's speed?
description: >
  The usual advice for a slow single-work-item kernel, tried piece by piece. The FPGA attributes are
  in force only under Intel's FPGA compiler and its emulator.
params:
  n: 2^16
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
    expect: {verdict: [equivalent, inconclusive], findings: [identical-code]}
  two-items:
    description: The whole loop on a group of two, with num_compute_units(2).
    flawed: Both work-items compute and store every element.
    source: ../kernels/swi/complex_multiply_two_items.cl
    args: [result, scene, pattern, n, scale]
    global: 2
    expect: {findings: [redundant-work]}
  swi-unrolled:
    description: The loop, unrolled eight times.
    source: ../kernels/swi/complex_multiply_unrolled.cl
    defines: {UNROLL: 8}
    args: [result, scene, pattern, n, scale]
    global: 1
  swi-vector:
    description: The loop, on float8.
    source: ../kernels/swi/complex_multiply_tuned.cl
    defines: {LANES: 8, STREAMING: 0}
    args: [result, scene, pattern, n, scale]
    global: 1
  ndrange:
    description: One work-item for each element, in groups of 256.
    source: ../kernels/ndrange/complex_multiply.cl
    args: [result, scene, pattern, n, scale]
    global: round_up(n, 256)
  ndrange-simd:
    description: The same, with num_simd_work_items(8).
    source: ../kernels/ndrange/complex_multiply_grouped.cl
    defines: {GROUP: 256, SIMD: 8}
    args: [result, scene, pattern, n, scale]
    global: round_up(n, 256)
verify: {rtol: 1e-5}
work: {bytes: 24 * n, flops: 8 * n}
measure: {window: 1s}
