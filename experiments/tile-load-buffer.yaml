name: tile-load-buffer
question: Which way of loading an 8×8 tile from a buffer is fastest, in either style?
description: The tile is multiplied by itself once it is loaded. tile-load reads from an image.
params:
  width: 1024
  height: 512
deep: {width: 19, height: 10}
data:
  buffer: {type: float, count: [width, height], init: {uniform: [0, 1]}}
  result: {type: float, count: [width, height], role: output}
variants:
  ndrange:
    description: Each work-item loads one value.
    source: ../kernels/ndrange/tile_load.cl
    args: [result, buffer, width, height]
    global: ["round_up(width, 8)", "round_up(height, 8)"]
  swi:
    description: One work-item loops over the tiles and their values.
    source: ../kernels/swi/tile_load.cl
    args: [result, buffer, width, height]
    global: 1
  ndrange-tuned:
    description: Each work-item keeps a whole tile in registers.
    source: ../kernels/ndrange/tile_load_tuned.cl
    args: [result, buffer, width, height]
    global: ["round_up(ceil_div(width, 8), 32)", "ceil_div(height, 8)"]
  swi-tuned:
    description: One work-item loops over the tiles, and keeps each in registers.
    source: ../kernels/swi/tile_load_tuned.cl
    args: [result, buffer, width, height]
    global: 1
  all-same-place:
    description: Every work-item loads all 64 values, to the same place.
    flawed: Work-items store to the same addresses at once, which is a data race.
    source: ../kernels/ndrange/tile_load_all.cl
    defines: {LOAD: SAME_PLACE}
    args: [result, buffer, width, height]
    global: ["round_up(width, 8)", "round_up(height, 8)"]
    expect: {findings: [data-race, redundant-work]}
  all-own-place:
    description: Every work-item loads all 64 values, to a tile of its own.
    source: ../kernels/ndrange/tile_load_all.cl
    defines: {LOAD: OWN_PLACE}
    args: [result, buffer, width, height]
    global: ["round_up(width, 8)", "round_up(height, 8)"]
  all-volatile-index:
    description: Every work-item loads all 64 values to the same place, with a volatile index.
    flawed: Work-items store to the same addresses at once, which is a data race.
    source: ../kernels/ndrange/tile_load_all.cl
    defines: {LOAD: VOLATILE}
    args: [result, buffer, width, height]
    global: ["round_up(width, 8)", "round_up(height, 8)"]
    expect: {findings: [data-race, redundant-work]}
  all-barriers:
    description: Every work-item loads all 64 values to one tile, taking turns between barriers.
    source: ../kernels/ndrange/tile_load_all.cl
    defines: {LOAD: BARRIERS}
    args: [result, buffer, width, height]
    global: ["round_up(width, 8)", "round_up(height, 8)"]
verify: {rtol: 1e-5}
work: {bytes: 8 * width * height, flops: 16 * width * height}
measure: {window: 1s}
