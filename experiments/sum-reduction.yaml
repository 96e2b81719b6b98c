name: sum-reduction
question: To sum an array, is an accumulator, a shift register or a tree fastest?
description: >
  Each addition of the plain loop waits for the one before. On an FPGA a shift register of partial
  sums removes the wait, as does the hard accumulator that some families have for floats. The values
  are odd integers from -7 to 7, so every order of addition gives exactly the same sum, and one lost
  value is noticed. sum-reduction-tuned has the NDRange forms at a size beyond any cache.
params:
  n: 2^20
  chunk: 2^16
  groups: ceil_div(n, 256)
  blocks: ceil_div(n, 8192)
  chunks: ceil_div(n, chunk)
deep: {n: 8501, chunk: 1000}
data:
  values:  {type: float, count: n, init: {expr: 2 * (hash(i) % 8) - 7}}
  partial: {type: float, count: "max(groups, chunks)", role: scratch}
  sum:     {type: float, count: 1, role: output}
variants:
  swi:
    description: One work-item adds each value to one accumulator.
    source: ../kernels/swi/sum_reduction.cl
    args: [sum, values, n]
    global: 1
  ndrange:
    description: Groups of 256 add in a tree, and one more group adds their sums.
    source: ../kernels/ndrange/sum_reduction.cl
    local: 256
    steps:
      - {args: [partial, values, n], global: 256 * groups}
      - {args: [sum, partial, groups], global: 256}
  swi-shift:
    description: The accumulator is a shift register of twelve partial sums.
    source: ../kernels/swi/sum_reduction_shift.cl
    args: [sum, values, n]
    global: 1
  swi-wide:
    description: The shift register takes the sum of sixteen values in each iteration.
    source: ../kernels/swi/sum_reduction_wide.cl
    args: [sum, values, n]
    global: 1
  ndrange-coalesced:
    description: Each work-item adds eight float4 loads before the tree. Suits a GPU.
    source: ../kernels/ndrange/sum_reduction_coalesced.cl
    local: 256
    steps:
      - {args: [partial, values, n], global: 256 * blocks}
      - {args: [sum, partial, blocks], global: 256}
  ndrange-chunks:
    description: Each work-item adds a long run with vectors. Suits a CPU.
    style: ndrange
    source: ../kernels/ndrange/sum_reduction_chunks.cl
    local: 1
    steps:
      - {args: [partial, values, n, chunk], global: chunks}
      - {args: [sum, partial, chunks, chunks], global: 1}
verify: {rtol: 0, atol: 0}
work: {bytes: 4 * n, flops: n}
measure: {window: 1s}
