name: gradient-frame
question: Does a frame rate measure the kernel, or the wait after each launch?
description: >
  Each run writes (x / width, y / height, 0, 1) to a half-float frame a hundred times, by the
  host's clock. gradient-frame-styles compares the kernels themselves.
params:
  width: 640
  height: 480
  frames: 100
deep: {width: 35, height: 17, frames: 2}
data:
  image:
    image: [width, height]
    format: [RGBA, HALF_FLOAT]
    role: output
    expected: {expr: [x / float(width), y / float(height), 0, 1]}
  buffer: {type: half4, count: [width, height], role: output, same_as: image}
variants:
  image-queued:
    description: Queues every frame and finishes once, in groups of 32×16.
    source: ../kernels/ndrange/gradient_image.cl
    args: [image, width, height]
    global: ["round_up(width, 32)", "round_up(height, 16)"]
    local: [32, 16]
    steps: [{repeat: frames, steps: [{kernel: gradient}]}]
  image-waiting:
    description: Waits for each frame before it launches the next.
    source: ../kernels/ndrange/gradient_image.cl
    args: [image, width, height]
    global: ["round_up(width, 32)", "round_up(height, 16)"]
    local: [32, 16]
    sync: each
    steps: [{repeat: frames, steps: [{kernel: gradient}]}]
  image-any-group:
    description: Queues every frame, and leaves the group size to the runtime.
    source: ../kernels/ndrange/gradient_image.cl
    args: [image, width, height]
    global: [width, height]
    steps: [{repeat: frames, steps: [{kernel: gradient}]}]
  buffer-queued:
    description: Queues every frame, and writes to a buffer.
    source: ../kernels/ndrange/gradient.cl
    args: [buffer, width, height]
    global: ["round_up(width, 32)", "round_up(height, 16)"]
    local: [32, 16]
    steps: [{repeat: frames, steps: [{kernel: gradient}]}]
  buffer-waiting:
    description: Waits for each frame, and writes to a buffer.
    source: ../kernels/ndrange/gradient.cl
    args: [buffer, width, height]
    global: ["round_up(width, 32)", "round_up(height, 16)"]
    local: [32, 16]
    sync: each
    steps: [{repeat: frames, steps: [{kernel: gradient}]}]
verify: {ulp: 1}  # an image may round towards zero
work: {items: frames, unit: frame, bytes: 8 * width * height * frames}
measure: {window: 1s, clock: wall}
