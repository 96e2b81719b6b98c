name: calibration-arithmetic
description: >
  The probes of `clstudy calibrate`, which sets the parameters for the device. It finds a probe by
  the start of its name, and keeps the best.
params:
  items: 64
  group: 1
  rounds: 8   # 4 or more, for the chains to settle
  operations: 2 * 12 * 16 * rounds * items   # in one lane
data:
  float_seeds: {type: float, count: 64 * 16, init: {uniform: [0, 0.5]}}
  uint_seeds:  {type: uint, count: 64 * 16, init: {expr: 2 * i}}
  one:         {type: uint, count: 1, role: output, expected: 1}
  float_sums:   {type: float, count: items, role: output, expected: 3}
  float2_sums:  {type: float2, count: items, role: output, expected: 3}
  float8_sums:  {type: float8, count: items, role: output, expected: 3}
  float16_sums: {type: float16, count: items, role: output, expected: 3}
  uint_sums:    {type: uint, count: items, role: output, expected: 24}
  uint2_sums:   {type: uint2, count: items, role: output, expected: 24}
  uint8_sums:   {type: uint8, count: items, role: output, expected: 24}
  uint16_sums:  {type: uint16, count: items, role: output, expected: 24}
variants:
  fp32-narrow-1:
    source: arithmetic.cl
    kernel: chains_float
    args: [float_sums, float_seeds, 0.1875, rounds]
    global: items
    local: group
    work: {flops: operations}
  fp32-narrow-2:
    source: arithmetic.cl
    kernel: chains_float2
    args: [float2_sums, float_seeds, 0.1875, rounds]
    global: items
    local: group
    work: {flops: 2 * operations}
  fp32-wide-8:
    source: arithmetic.cl
    kernel: chains_float8
    args: [float8_sums, float_seeds, 0.1875, rounds]
    global: items
    local: group
    work: {flops: 8 * operations}
  fp32-wide-16:
    source: arithmetic.cl
    kernel: chains_float16
    args: [float16_sums, float_seeds, 0.1875, rounds]
    global: items
    local: group
    work: {flops: 16 * operations}
  integer-narrow-1:
    source: arithmetic.cl
    kernel: chains_uint
    args: [uint_sums, uint_seeds, 2^32 - 2, rounds]
    global: items
    local: group
    work: {flops: operations}
  integer-narrow-2:
    source: arithmetic.cl
    kernel: chains_uint2
    args: [uint2_sums, uint_seeds, 2^32 - 2, rounds]
    global: items
    local: group
    work: {flops: 2 * operations}
  integer-wide-8:
    source: arithmetic.cl
    kernel: chains_uint8
    args: [uint8_sums, uint_seeds, 2^32 - 2, rounds]
    global: items
    local: group
    work: {flops: 8 * operations}
  integer-wide-16:
    source: arithmetic.cl
    kernel: chains_uint16
    args: [uint16_sums, uint_seeds, 2^32 - 2, rounds]
    global: items
    local: group
    work: {flops: 16 * operations}
  launch:
    source: arithmetic.cl
    kernel: touch
    args: [one]
    global: 1
    local: 1
measure: {window: 0.3s, processes: 2, timeout: 20s}
