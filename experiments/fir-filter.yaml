name: fir-filter
question: Does a FIR filter run faster from a shift register or from a local tile?
description: >
  Each output is a weighted sum of the last 32 samples. A shift register is wiring on an FPGA, and a
  move for each tap anywhere else. Outputs may cancel to nothing, so the tolerance is absolute.
params:
  n: 2^20
  length: 32
deep: {n: 701}
data:
  samples:  {type: float, count: n, init: {uniform: [-1, 1]}}
  taps:     {type: float, count: length, init: {uniform: [-1, 1]}}
  filtered: {type: float, count: n, role: output}
variants:
  swi:
    description: One work-item passes the samples down a shift register.
    source: ../kernels/swi/fir_filter.cl
    defines: {TAPS: length}
    args: [filtered, samples, taps, n]
    global: 1
  ndrange:
    description: One work-item for each output reads its samples from global memory.
    source: ../kernels/ndrange/fir_filter.cl
    defines: {TAPS: length}
    args: [filtered, samples, taps, n]
    global: round_up(n, 256)
    local: 256
  swi-wide:
    description: The register shifts by sixteen samples, and gives sixteen outputs.
    source: ../kernels/swi/fir_filter_wide.cl
    defines: {TAPS: length}
    args: [filtered, samples, taps, n]
    global: 1
    expect: {verdict: faster}
  ndrange-tiled:
    description: A group loads a local tile, and each work-item makes five outputs. Suits a GPU.
    source: ../kernels/ndrange/fir_filter_tiled.cl
    defines: {TAPS: length}
    args: [filtered, samples, taps, n]
    global: 128 * ceil_div(n, 128 * 5)
    local: 128
  ndrange-vectors:
    description: Each work-item makes sixteen outputs with vectors. Suits a CPU.
    source: ../kernels/ndrange/fir_filter_vectors.cl
    defines: {TAPS: length}
    args: [filtered, samples, taps, n]
    global: round_up(ceil_div(n, 16), 64)
    local: 64
verify: {rtol: 0, atol: 1e-5}
work: {bytes: 8 * n, flops: 2 * length * n}
measure: {window: 1s}
