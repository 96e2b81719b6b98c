name: sum-reduction-tuned
question: How close does a tuned sum come to the bandwidth of a copy?
description: >
  The array takes 268 MB, far beyond any cache. The copy moves twice the bytes of a sum, so compare
  their rates, not their times. The values are odd integers from -7 to 7, so every order of addition
  gives exactly the same sum; the reference is the plain loop.
params:
  n: 2^26
  chunk: 2^16
  groups: ceil_div(n, 256)
  blocks: ceil_div(n, 8192)
  chunks: ceil_div(n, chunk)
deep: {n: 8501, chunk: 1000}
data:
  values:  {type: float, count: n, init: {expr: 2 * (hash(i) % 8) - 7}}
  partial: {type: float, count: "max(groups, chunks)", role: scratch}
  sum:     {type: float, count: 1, role: output}
  copied:  {type: float, count: n, role: output}
variants:
  ndrange:
    description: Groups of 256 add in a tree, and one more group adds their sums.
    source: ../kernels/ndrange/sum_reduction.cl
    local: 256
    steps:
      - {args: [partial, values, n], global: 256 * groups}
      - {args: [sum, partial, groups], global: 256}
  ndrange-coalesced:
    description: Each work-item adds eight float4 loads before the tree. Suits a GPU.
    source: ../kernels/ndrange/sum_reduction_coalesced.cl
    local: 256
    steps:
      - {args: [partial, values, n], global: 256 * blocks}
      - {args: [sum, partial, blocks], global: 256}
    expect: {verdict: faster}
  ndrange-chunks:
    description: Each work-item adds a long run with vectors. Suits a CPU.
    style: ndrange
    source: ../kernels/ndrange/sum_reduction_chunks.cl
    local: 1
    steps:
      - {args: [partial, values, n, chunk], global: chunks}
      - {args: [sum, partial, chunks, chunks], global: 1}
  copy:
    description: The yardstick, a copy of the array with a float4 for each work-item.
    source: ../kernels/ndrange/copy.cl
    defines: {LANES: 4}
    args: [copied, values, n]
    global: round_up(ceil_div(n, 4), 256)
    local: 256
    work: {bytes: 8 * n}
    verify:
      reference:
        source: ../kernels/ndrange/copy.cl
        args: [copied, values, n]
        global: round_up(n, 256)
        local: 256
verify:
  reference:
    source: ../kernels/swi/sum_reduction.cl
    args: [sum, values, n]
    global: 1
  rtol: 0
  atol: 0
work: {bytes: 4 * n, flops: n}
measure: {window: 1s}
