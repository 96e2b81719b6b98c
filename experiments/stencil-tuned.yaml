name: stencil-tuned
question: How close does a tuned 2D stencil come to the bandwidth of a copy?
description: >
  One step of heat diffusion on grids of 268 MB each, far beyond any cache. A stencil must read and
  write the same bytes as a copy, so the copy's time is the one to approach.
params:
  width: 8192
  height: 8192
  rows: 16
  cells: width * height
deep: {width: 67, height: 11, rows: 4}
data:
  grid: {type: float, count: [width, height], init: {uniform: [0, 1]}}
  next: {type: float, count: [width, height], role: output}
variants:
  ndrange:
    description: One work-item for each cell reads five values from global memory.
    source: ../kernels/ndrange/stencil.cl
    args: [next, grid, width, height]
    global: ["round_up(width, 64)", "round_up(height, 4)"]
    local: [64, 4]
  ndrange-tiled:
    description: A group stages 32 by 8 cells and their halo in local memory.
    source: ../kernels/ndrange/stencil_tiled.cl
    args: [next, grid, width, height]
    global: ["round_up(width, 32)", "round_up(height, 8)"]
    local: [32, 8]
  ndrange-registers:
    description: Each work-item keeps 4 by 2 cells in registers. Suits a GPU.
    source: ../kernels/ndrange/stencil_registers.cl
    args: [next, grid, width, height]
    global: ["round_up(ceil_div(width, 4), 64)", "round_up(ceil_div(height, 2), 4)"]
    local: [64, 4]
  ndrange-rows:
    description: Each work-item sweeps whole rows with vectors. Suits a CPU.
    style: ndrange
    source: ../kernels/ndrange/stencil_rows.cl
    args: [next, grid, width, height, rows]
    global: ceil_div(height, rows)
    local: 1
  copy:
    description: The yardstick, a copy of the grid with a float4 for each work-item.
    source: ../kernels/ndrange/copy.cl
    defines: {LANES: 4}
    args: [next, grid, cells]
    global: round_up(ceil_div(cells, 4), 256)
    local: 256
    work: {bytes: 8 * cells}
    verify:
      reference:
        source: ../kernels/ndrange/copy.cl
        args: [next, grid, cells]
        global: round_up(cells, 256)
        local: 256
      rtol: 0
verify: {rtol: 1e-6, atol: 0}
work: {bytes: 8 * cells, flops: 6 * cells}
measure: {window: 1s}
