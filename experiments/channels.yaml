name: channels
question: Is a channel between two kernels faster than a buffer in global memory?
description: >
  A producer multiplies complex numbers, and a consumer stores each product's squared magnitude.
  Channels need Intel's FPGA extension, so other devices report that variant as unsupported.
params:
  n: 2^12
  scale: 0.5
deep: {n: 100}
data:
  scene:    {type: float2, count: n, init: {uniform: [-1, 1]}}
  pattern:  {type: float2, count: n, init: {uniform: [-1, 1]}}
  products: {type: float2, count: n, role: scratch}
  power:    {type: float, count: n, role: output}
variants:
  global-memory:
    description: The producer fills a buffer, and then the consumer reads it.
    source: ../kernels/swi/channels_buffered.cl
    global: 1
    steps:
      - {kernel: produce, args: [products, scene, pattern, n, scale]}
      - {kernel: consume, args: [power, products, n]}
    work: {bytes: 36 * n, flops: 11 * n}
  channel:
    description: Both run at once, joined by a channel.
    source: ../kernels/swi/channels.cl
    global: 1
    steps:
      - together:
          - {kernel: produce, args: [scene, pattern, n, scale]}
          - {kernel: consume, args: [power, n]}
    work: {bytes: 20 * n, flops: 11 * n}
verify: {rtol: 1e-5}
measure: {window: 1s}
