name: hough-circles-styles
question: Is a Hough transform faster with atomic votes, or in one loop that needs none?
description: >
  Each edge pixel votes for the centres at radii 90 to 109 and 360 angles. The picture holds one
  dotted circle and a few stray edge pixels, so that a single work-item on a GPU can finish it.
params:
  width: 224
  height: 208
  stray: 4999  # one pixel in this many is a stray edge
deep: {width: 101, height: 2, stray: 97}
data:
  picture:
    type: uchar
    count: [width, height]
    init:
      expr: >
        i % stray == 0 || round(hypot(x - 110, y - 104)) == 100 && (x + 2 * y) % 7 == 0
        ? 255 : i % 255
  directions:
    type: float2
    count: 360
    init: {expr: [cos(i * pi / 180), sin(i * pi / 180)]}
  offsets:
    type: short2
    count: [360, 20]
    init:
      expr:
        - floor((90 + y) * cos(x * pi / 180) + 0.502)
        - floor((90 + y) * sin(x * pi / 180) + 0.502)
  counts:  {type: int, count: height, role: scratch}
  columns: {type: short, count: [height, width], role: scratch}
  votes:   {type: int, count: [width, height, 20], role: inout, init: 0}
variants:
  swi:
    description: One work-item loops over pixels, radii and angles.
    source: ../kernels/swi/hough.cl
    args: [votes, picture, directions, width, height]
    global: 1
  ndrange:
    description: One work-item for each pixel, with sin, cos and atomic votes.
    source: ../kernels/ndrange/hough.cl
    args: [votes, picture, directions, width, height]
    global: ["round_up(width, 16)", "round_up(height, 16)"]
  swi-tuned:
    description: One work-item loops over the rows of votes, and gathers each in local memory.
    source: ../kernels/swi/hough_tuned.cl
    defines: {MAX_WIDTH: "round_up(width, 1024)"}
    global: 1
    steps:
      - {kernel: list_edges, args: [counts, columns, picture, width, height]}
      - {kernel: vote, args: [votes, counts, columns, offsets, width, height]}
  ndrange-tuned:
    description: A group for each row of votes, which it gathers in local memory.
    params: {group: [1, 128]}
    source: ../kernels/ndrange/hough_tuned.cl
    defines: {GROUP: group, MAX_WIDTH: "round_up(width, 1024)"}
    steps:
      - kernel: list_edges
        args: [counts, columns, picture, width, height]
        global: [group, height]
      - kernel: vote
        args: [votes, counts, columns, offsets, width, height]
        global: [group, height, 20]
work: {items: 1, unit: frame}
measure: {window: 1s}
