name: prefix-sum
question: Does a parallel scan beat a loop that carries a running total?
description: >
  An inclusive prefix sum of unsigned integers, which wraps exactly in any order. The loop reads and
  writes each element once; every NDRange form needs a second pass. Rates count one read and one
  write for each element.
params:
  n: 2^21
  chunk: 2^17
  groups: ceil_div(n, 256)
  chunks: ceil_div(n, chunk)
deep: {n: 4201, chunk: 1001}
data:
  values: {type: uint, count: n, init: {expr: hash(i) % 2^32}}
  totals: {type: uint, count: "max(groups, chunks)", role: scratch}
  sums:   {type: uint, count: n, role: output}
variants:
  swi:
    description: One work-item carries a running total.
    source: ../kernels/swi/prefix_sum.cl
    args: [sums, values, n]
    global: 1
  ndrange:
    description: Groups scan in local memory; their totals are scanned, and added back.
    source: ../kernels/ndrange/prefix_sum.cl
    local: 256
    steps:
      - {kernel: scan_groups, args: [sums, totals, values, n], global: 256 * groups}
      - {kernel: scan_totals, args: [totals, groups], global: 256}
      - {kernel: add_totals, args: [sums, totals, n], global: 256 * groups}
  swi-wide:
    description: The loop scans sixteen values in registers, then adds the running total.
    source: ../kernels/swi/prefix_sum_wide.cl
    args: [sums, values, n]
    global: 1
  ndrange-blocks:
    description: Sixteen values for each work-item; blocks are totalled, then scanned. Suits a GPU.
    source: ../kernels/ndrange/prefix_sum_blocks.cl
    global: round_up(ceil_div(n, 16), 256)
    local: 256
    steps:
      - {kernel: total_blocks, args: [totals, values, n]}
      - {kernel: scan_blocks, args: [sums, totals, values, n]}
  ndrange-chunks:
    description: Each work-item totals a long run, then scans it with vectors. Suits a CPU.
    style: ndrange
    source: ../kernels/ndrange/prefix_sum_chunks.cl
    global: chunks
    local: 1
    steps:
      - {kernel: total_chunks, args: [totals, values, n, chunk]}
      - {kernel: scan_chunks, args: [sums, totals, values, n, chunk]}
work: {bytes: 8 * n, items: n, unit: element}
measure: {window: 1s}
