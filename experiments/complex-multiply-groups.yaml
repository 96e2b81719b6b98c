name: complex-multiply-groups
question: How much does reqd_work_group_size matter, from 1 to 1024?
params:
  n: 2^22
  scale: 0.5
deep: {n: 1000}
data:
  scene:   {type: float2, count: n, init: {uniform: [-1, 1]}}
  pattern: {type: float2, count: n, init: {uniform: [-1, 1]}}
  result:  {type: float2, count: n, role: output}
variants:
  ndrange:
    description: One work-item for each element.
    params: {group: {from: 1, to: 1024, times: 2}}
    source: ../kernels/ndrange/complex_multiply_grouped.cl
    defines: {GROUP: group}
    args: [result, scene, pattern, n, scale]
    global: round_up(n, group)
verify: {rtol: 1e-5}
work: {bytes: 24 * n, flops: 8 * n}
measure: {window: 1s}
