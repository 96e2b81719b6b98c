name: sequence-alignment
question: Is a wavefront recurrence faster as one pipelined loop or as a launch for each wave?
description: >
  Global alignment of two DNA sequences fills a table in which each cell depends on three
  neighbours. The target repeats the query with a shift and about one letter in five changed. The
  output is the table's last row.
params:
  n: 1536
  m: n
  tile: 512
deep: {m: 37, n: 141, tile: 32}
data:
  query:  {type: uchar, count: m, init: {expr: hash(i) % 4}}
  target: {type: uchar, count: n, init: {expr: "hash(hash(i, 1) % 4 == 0 ? -1 - i : i + 7) % 4"}}
  waves:  {type: int, count: 3 * (m + 1), role: scratch}
  edges:  {type: int, count: "2 * round_up(m, 16)", role: scratch}
  scores: {type: int, count: n, role: output}
variants:
  swi:
    description: One work-item fills a cell in each iteration, with a column on chip.
    source: ../kernels/swi/sequence_alignment.cl
    args: [scores, query, target, m, n]
    global: 1
  ndrange:
    description: One launch for each anti-diagonal, with a work-item for each cell.
    source: ../kernels/ndrange/sequence_alignment.cl
    steps:
      - repeat: m + n + 1
        index: wave
        steps:
          - {args: [scores, waves, query, target, m, n, wave], global: "round_up(m + 1, 256)",
             local: 256}
  swi-systolic:
    description: A systolic array fills sixteen cells in each iteration.
    source: ../kernels/swi/sequence_alignment_systolic.cl
    args: [scores, query, target, m, n]
    global: 1
  ndrange-tiled:
    description: One launch for each anti-diagonal of tiles, with a group for each. Suits a GPU.
    source: ../kernels/ndrange/sequence_alignment_tiled.cl
    steps:
      - repeat: ceil_div(m, 128) + ceil_div(n, 128) - 1
        index: wave
        steps:
          - {args: [scores, edges, query, target, m, n, wave], global: "round_up(m, 128)",
             local: 128}
  ndrange-vectors:
    description: Each work-item runs the systolic array over a large tile. Suits a CPU.
    style: ndrange
    source: ../kernels/ndrange/sequence_alignment_vectors.cl
    steps:
      - repeat: ceil_div(m, tile) + ceil_div(n, tile) - 1
        index: wave
        steps:
          - {args: [scores, edges, query, target, m, n, wave, tile], global: "ceil_div(m, tile)",
             local: 1}
work: {items: m * n, unit: cell}
measure: {window: 1s}
