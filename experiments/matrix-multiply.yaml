name: matrix-multiply
question: Is a matrix product faster as a blocked loop or as a tiled NDRange?
description: >
  c = a × b in single precision, at a size that one work-item of a GPU can finish. Sums may cancel
  to nothing, so the tolerance is absolute; a typical product is 2,500 times larger than it.
  matrix-multiply-tuned has the NDRange forms at a size that fills a device.
params:
  n: 160
  m: n
  k: n
  panel_rows: 256
deep: {n: 19, m: 17, k: 18, panel_rows: 9}
data:
  a: {type: float, count: [k, m], init: {uniform: [-1, 1]}}
  b: {type: float, count: [n, k], init: {uniform: [-1, 1]}}
  c: {type: float, count: [n, m], role: output}
variants:
  swi:
    description: One work-item runs three nested loops.
    source: ../kernels/swi/matrix_multiply.cl
    args: [c, a, b, m, n, k]
    global: 1
  ndrange:
    description: One work-item for each element of c runs the innermost loop.
    source: ../kernels/ndrange/matrix_multiply.cl
    args: [c, a, b, m, n, k]
    global: ["round_up(n, 16)", "round_up(m, 16)"]
    local: [16, 16]
  swi-blocked:
    description: Rows of a stream past a block of b, 16 by 16, that stays in registers.
    source: ../kernels/swi/matrix_multiply_blocked.cl
    args: [c, a, b, m, n, k]
    global: 1
    expect: {verdict: faster}
  ndrange-tiled:
    description: A group shares tiles of 16 by 16 in local memory.
    source: ../kernels/ndrange/matrix_multiply_tiled.cl
    args: [c, a, b, m, n, k]
    global: ["round_up(n, 16)", "round_up(m, 16)"]
    local: [16, 16]
  ndrange-registers:
    description: A work-item keeps 8 by 8 sums in registers; tiles are double-buffered. Suits a GPU.
    source: ../kernels/ndrange/matrix_multiply_registers.cl
    args: [c, a, b, m, n, k]
    global: ["256 * ceil_div(n, 128)", "ceil_div(m, 128)"]
    local: [256, 1]
  ndrange-panels:
    description: Each work-item packs 32 columns of b, and multiplies with vectors. Suits a CPU.
    style: ndrange
    source: ../kernels/ndrange/matrix_multiply_panels.cl
    args: [c, a, b, m, n, k, panel_rows]
    global: ["ceil_div(n, 32)", "ceil_div(m, panel_rows)"]
    local: [1, 1]
verify: {rtol: 0, atol: 1e-4}
work: {bytes: 4 * (m * k + k * n + m * n), flops: 2 * m * n * k}
measure: {window: 1s}
