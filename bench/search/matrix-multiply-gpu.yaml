name: matrix-multiply-gpu-search
question: Which tiles and which order of products suit this GPU?
params: {n: 4096}
deep: {n: 20}
data:
  a: {type: float, count: [n, n], init: {uniform: [-1, 1]}}
  b: {type: float, count: [n, n], init: {uniform: [-1, 1]}}
  c: {type: float, count: [n, n], role: output}
variants:
  shipped:
    description: The library's ndrange-wide.
    source: ../../kernels/ndrange/matrix_multiply_registers.cl
    defines: {WIDE: 1}
    args: [c, a, b, n, n, n]
    global: ["256 * ceil_div(n, 256)", "ceil_div(n, 128)"]
    local: [256, 1]
  tiles:
    params:
      ROWS: [128, 256]
      COLUMNS: [128, 256]
      ITEM_ROWS: [8, 16]
      ITEM_COLUMNS: [8, 16]
      DEPTH: [8, 16]
      LEAD: [0, 1, 2, 3, 4]
      BY_COLUMNS: [0, 1]
      ZIGZAG: [0, 1]
      group: ROWS * COLUMNS / (ITEM_ROWS * ITEM_COLUMNS)
    where: group <= 256 && ITEM_ROWS * ITEM_COLUMNS <= 128
    source: ../../kernels/ndrange/matrix_multiply_registers.cl
    defines: [ROWS, COLUMNS, ITEM_ROWS, ITEM_COLUMNS, DEPTH, LEAD, BY_COLUMNS, ZIGZAG]
    args: [c, a, b, n, n, n]
    global: ["group * ceil_div(n, COLUMNS)", "ceil_div(n, ROWS)"]
    local: [group, 1]
verify: {rtol: 0, atol: 1e-3}
work: {bytes: 12 * n^2, flops: 2 * n^3}
measure: {window: 0.5s}
