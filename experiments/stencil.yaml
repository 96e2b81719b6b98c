name: stencil
question: Does a 2D stencil run faster from line buffers or from tiles?
description: >
  One step of heat diffusion, a five-point stencil. Line buffers and local tiles both read each cell
  about once, which matters where there is no cache to do it for them. stencil-tuned has the NDRange
  forms at a size beyond any cache.
params:
  width: 1024
  height: 512
  rows: 16
deep: {width: 68, height: 11, rows: 4}
data:
  grid: {type: float, count: [width, height], init: {uniform: [0, 1]}}
  next: {type: float, count: [width, height], role: output}
variants:
  swi:
    description: One work-item streams the grid through two line buffers.
    source: ../kernels/swi/stencil.cl
    args: [next, grid, width, height]
    global: 1
  ndrange:
    description: One work-item for each cell reads five values from global memory.
    source: ../kernels/ndrange/stencil.cl
    args: [next, grid, width, height]
    global: ["round_up(width, 64)", "round_up(height, 4)"]
    local: [64, 4]
  swi-wide:
    description: The line buffers move sixteen cells in each iteration.
    source: ../kernels/swi/stencil_wide.cl
    args: [next, grid, width, height]
    global: 1
    expect: {verdict: faster}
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
verify: {rtol: 1e-6, atol: 0}
work: {bytes: 8 * width * height, flops: 6 * width * height}
measure: {window: 1s}
