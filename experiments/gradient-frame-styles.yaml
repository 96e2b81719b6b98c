name: gradient-frame-styles
question: Which style fills a half-float frame faster?
params:
  width: 640
  height: 480
deep: {width: 35, height: 17}
data:
  buffer:
    type: half4
    count: [width, height]
    role: output
    expected: {expr: [x / float(width), y / float(height), 0, 1]}
variants:
  swi:
    description: One work-item loops over the pixels.
    source: ../kernels/swi/gradient.cl
    args: [buffer, width, height]
    global: 1
  ndrange:
    description: One work-item for each pixel.
    source: ../kernels/ndrange/gradient.cl
    args: [buffer, width, height]
    global: ["round_up(width, 32)", "round_up(height, 16)"]
    local: [32, 16]
  swi-tuned:
    description: The loop takes four pixels at a time, and does not divide.
    source: ../kernels/swi/gradient_tuned.cl
    args: [buffer, width, height]
    global: 1
  ndrange-tuned:
    description: Each work-item takes four pixels, and stores them at once.
    source: ../kernels/ndrange/gradient_tuned.cl
    args: [buffer, width, height]
    global: ["round_up(ceil_div(width, 4), 32)", "round_up(height, 4)"]
    local: [32, 4]
verify: {ulp: 1}
work: {items: 1, unit: frame, bytes: 8 * width * height}
measure: {window: 1s}
