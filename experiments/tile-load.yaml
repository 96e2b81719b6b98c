name: tile-load
question: What does it cost when every work-item loads a whole 8×8 tile, and not one value each?
description: >
  A tile goes from an image into local memory, and is then multiplied by itself. tile-load-buffer
  asks the same of a buffer.
params:
  width: 1024
  height: 512
deep: {width: 19, height: 10}
data:
  image:  {image: [width, height], format: [R, FLOAT], init: {uniform: [0, 1]}}
  buffer: {type: float, count: [width, height], same_as: image}
  result: {type: float, count: [width, height], role: output}
variants:
  one-each:
    description: Each work-item loads one value.
    source: ../kernels/ndrange/tile_load.cl
    defines: {IMAGE: 1}
    args: [result, image, width, height]
    global: ["round_up(width, 8)", "round_up(height, 8)"]
  all-same-place:
    description: Every work-item loads all 64 values, to the same place.
    flawed: Work-items store to the same addresses at once, which is a data race.
    source: ../kernels/ndrange/tile_load_all.cl
    defines: {IMAGE: 1, LOAD: SAME_PLACE}
    args: [result, image, width, height]
    global: ["round_up(width, 8)", "round_up(height, 8)"]
    expect: {findings: [data-race, redundant-work]}
  all-own-place:
    description: Every work-item loads all 64 values, to a tile of its own.
    source: ../kernels/ndrange/tile_load_all.cl
    defines: {IMAGE: 1, LOAD: OWN_PLACE}
    args: [result, image, width, height]
    global: ["round_up(width, 8)", "round_up(height, 8)"]
  all-volatile-index:
    description: Every work-item loads all 64 values to the same place, with a volatile index.
    flawed: Work-items store to the same addresses at once, which is a data race.
    source: ../kernels/ndrange/tile_load_all.cl
    defines: {IMAGE: 1, LOAD: VOLATILE}
    args: [result, image, width, height]
    global: ["round_up(width, 8)", "round_up(height, 8)"]
    expect: {findings: [data-race, redundant-work]}
  all-barriers:
    description: Every work-item loads all 64 values to one tile, taking turns between barriers.
    source: ../kernels/ndrange/tile_load_all.cl
    defines: {IMAGE: 1, LOAD: BARRIERS}
    args: [result, image, width, height]
    global: ["round_up(width, 8)", "round_up(height, 8)"]
  one-each-buffer:
    description: Each work-item loads one value, from a buffer.
    source: ../kernels/ndrange/tile_load.cl
    args: [result, buffer, width, height]
    global: ["round_up(width, 8)", "round_up(height, 8)"]
verify: {reference: one-each-buffer, rtol: 1e-5}
work: {bytes: 8 * width * height, flops: 16 * width * height}
measure: {window: 1s}
