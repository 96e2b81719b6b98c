name: matrix-multiply-tuned
question: How much faster than local tiles is a matrix product that is tuned for its device?
description: >
  c = a × b in single precision. The size suits a CPU; a large GPU needs --set n=4096 to reach its
  peak. The reference is the plain NDRange kernel, which is too slow on a CPU to be timed. The
  tolerance is absolute, and allows for sums of 4,096 products.
params:
  n: 1024
  m: n
  k: n
  panel_rows: 256
  across: ceil_div(n, 256)
  down: ceil_div(m, 256)
deep: {n: 20, m: 9, k: 20, panel_rows: 8}
data:
  a: {type: float, count: [k, m], init: {uniform: [-1, 1]}}
  b: {type: float, count: [n, k], init: {uniform: [-1, 1]}}
  c: {type: float, count: [n, m], role: output}
  packed: {type: float, count: across * down * 256 * 256, role: scratch}
variants:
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
  ndrange-wide:
    description: The same with 16 by 8 sums, in tiles of 128 by 256. Suits a large GPU at n = 4096.
    source: ../kernels/ndrange/matrix_multiply_registers.cl
    defines: {WIDE: 1}
    args: [c, a, b, m, n, k]
    global: ["256 * ceil_div(n, 256)", "ceil_div(m, 128)"]
    local: [256, 1]
  ndrange-panels:
    description: Each work-item packs 32 columns of b, and multiplies with vectors. Suits a CPU.
    style: ndrange
    source: ../kernels/ndrange/matrix_multiply_panels.cl
    args: [c, a, b, m, n, k, panel_rows]
    global: ["ceil_div(n, 32)", "ceil_div(m, panel_rows)"]
    local: [1, 1]
  ndrange-packed:
    description: Each work-item makes a block of c from packed copies of a and b. Suits a CPU.
    style: ndrange
    source: ../kernels/ndrange/matrix_multiply_packed.cl
    args: [c, a, b, packed, m, n, k]
    global: [across, down]
    local: [1, 1]
verify:
  reference:
    source: ../kernels/ndrange/matrix_multiply.cl
    args: [c, a, b, m, n, k]
    global: ["round_up(n, 16)", "round_up(m, 16)"]
    local: [16, 16]
  rtol: 0
  atol: 1e-3
work: {bytes: 4 * (m * k + k * n + m * n), flops: 2 * m * n * k}
measure: {window: 1s}
