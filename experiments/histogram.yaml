name: histogram
question: Is a histogram faster with one work-item's own bins or with atomics?
description: >
  Bytes are counted in 256 bins. They take all 256 values, or only two, which makes increments
  collide. The NDRange forms pay for a launch that clears the counts.
params:
  n: 2^21
  distinct: [256, 2]
  chunk: 2^16
deep: {n: 5003, chunk: 1001}
data:
  values: {type: uchar, count: n, init: {expr: 255 - hash(i) % distinct}}
  counts: {type: uint, count: 256, role: output}
variants:
  swi:
    description: One work-item counts in bins on chip.
    source: ../kernels/swi/histogram.cl
    args: [counts, values, n]
    global: 1
  ndrange:
    description: One work-item for each value makes a global atomic.
    source: ../kernels/ndrange/histogram.cl
    local: 256
    steps:
      - {kernel: clear_counts, args: [counts], global: 256}
      - {kernel: histogram, args: [counts, values, n], global: "round_up(n, 256)"}
  swi-banked:
    description: Eight copies of the bins take turns, so neighbouring increments never collide.
    source: ../kernels/swi/histogram_banked.cl
    args: [counts, values, n]
    global: 1
  ndrange-local:
    description: Each group counts 8,192 values with local atomics. Suits a GPU.
    steps:
      - {source: ../kernels/ndrange/histogram.cl, kernel: clear_counts, args: [counts],
         global: 256, local: 256}
      - {source: ../kernels/ndrange/histogram_local.cl, args: [counts, values, n],
         global: "256 * ceil_div(n, 8192)", local: 256}
  ndrange-chunks:
    description: Each work-item counts a long run in its own bins. Suits a CPU.
    steps:
      - {source: ../kernels/ndrange/histogram.cl, kernel: clear_counts, args: [counts],
         global: 256, local: 256}
      - {source: ../kernels/ndrange/histogram_chunks.cl, args: [counts, values, n, chunk],
         global: "ceil_div(n, chunk)", local: 1}
work: {bytes: n, items: n, unit: value}
measure: {window: 1s}
