name: calibration-memory
description: >
  The probes of `clstudy calibrate`, which sets the parameters for the device. It finds a probe by
  the start of its name, and keeps the best.
params:
  bytes: 2^22   # of each buffer; a power of two, 2^20 or more
  least: 2^21   # bytes that a launch must read to hide its own cost
  group: 64     # a power of two, at most 256
  cpu: 1        # 1 for a CPU, 0 for any other device
data:
  source: {type: uint, count: bytes / 4, init: 1}
  target: {type: uint, count: bytes / 4, role: output, expected: 1}
  mean:   {type: uint, count: 1, role: output, expected: 1}
variants:
  read-tiles:
    source: memory.cl
    kernel: read_tiles_uint4
    args: [mean, source, bytes / 256 / group]
    global: bytes / 256
    local: group
  read-streams:
    source: memory.cl
    kernel: read_streams_uint4
    args: [mean, source]
    global: bytes / 256
    local: group
  read-wide-streams:
    source: memory.cl
    kernel: read_streams_uint16
    args: [mean, source]
    global: bytes / 1024
    local: group
  copy:
    source: memory.cl
    kernel: copy_uint4
    args: [target, source]
    global: bytes / 16
    local: group
    work: {bytes: 2 * bytes}
  copy-tiles:
    source: memory.cl
    kernel: copy_tiles_uint4
    args: [target, source]
    global: bytes / 64
    local: group
    work: {bytes: 2 * bytes}
  copy-wide:
    source: memory.cl
    kernel: copy_uint16
    args: [target, source]
    global: bytes / 64
    local: group
    work: {bytes: 2 * bytes}
  ladder:
    description: Reads the first `size` bytes again and again, from 256 KiB up.
    params:
      rung: {from: 0, to: 24, step: 1}
      size: (2 + rung % 2) * 2^(17 + rung / 2)
    where: [size <= bytes, "!cpu"]
    source: memory.cl
    kernel: read_tiles_uint4
    args: [mean, source, size / 256 / group]
    global: round_up(least, size) / 256
    local: group
    work: {bytes: "round_up(least, size)"}
  ladder-wide:
    description: The same for a CPU, where one work-item reads a tile from end to end.
    params:
      rung: {from: 0, to: 24, step: 1}
      size: (2 + rung % 2) * 2^(17 + rung / 2)
    where: [size <= bytes, cpu]
    source: memory.cl
    kernel: read_blocks
    args: [mean, source, size / 2^16]
    global: round_up(least, size) / 2^16
    local: 1
    work: {bytes: "round_up(least, size)"}
work: {bytes: bytes}
measure: {window: 0.16s, processes: 2, timeout: 20s}
