name: sparse-matrix-vector
question: Should a sparse matrix's rows go to one loop, to a work-item each or to a team each?
description: >
  A matrix in compressed sparse rows times a vector. Rows have from none to twice `per_row` entries,
  in random columns, and both cases have the same number in all. Sums may cancel to nothing, so the
  tolerance is absolute.
params:
  per_row: [4, 128]
  rows: ceil_div(2^19, per_row)
  width: 4096
  entries: rows * per_row
deep: {rows: 37, width: 53}
data:
  starts:
    type: uint
    count: rows + 1
    init: {expr: "i * per_row + (i > 0 && i < rows ? hash(i) % (per_row + 1) : 0)"}
  columns: {type: uint, count: entries, init: {expr: "hash(i, 1) % width"}}
  values:  {type: float, count: entries, init: {uniform: [-1, 1]}}
  vector:  {type: float, count: width, init: {uniform: [-1, 1]}}
  product: {type: float, count: rows, role: output}
variants:
  swi:
    description: One work-item loops over the rows and their entries.
    source: ../kernels/swi/sparse_matrix_vector.cl
    args: [product, starts, columns, values, vector, rows]
    global: 1
  ndrange:
    description: One work-item for each row. Suits a CPU, and short rows anywhere.
    source: ../kernels/ndrange/sparse_matrix_vector.cl
    args: [product, starts, columns, values, vector, rows]
    global: round_up(rows, 128)
    local: 128
  swi-cached:
    description: The vector is kept on chip, and an iteration takes four entries.
    source: ../kernels/swi/sparse_matrix_vector_cached.cl
    args: [product, starts, columns, values, vector, rows, width]
    global: 1
  ndrange-teams:
    description: Sixteen work-items share each row. Suits a GPU, when rows are long.
    source: ../kernels/ndrange/sparse_matrix_vector_teams.cl
    args: [product, starts, columns, values, vector, rows]
    global: round_up(16 * rows, 128)
    local: 128
verify: {rtol: 0, atol: 5e-5}
work: {bytes: 8 * entries + 8 * rows + 4 * width, flops: 2 * entries}
measure: {window: 1s}
