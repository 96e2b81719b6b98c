name: hough-circles
question: Do unrolling, native sines or a table speed up a Hough transform, and what does?
description: >
  Each edge pixel votes for the centres at radii 90 to 109 and 360 angles. The picture holds six
  circles, stray edge pixels, and a background of every other value. hough-circles-styles has the
  single-work-item side.
params:
  width: 640
  height: 480
  stray: 997  # one pixel in this many is a stray edge
deep: {width: 101, height: 2, stray: 97}
data:
  picture:
    type: uchar
    count: [width, height]
    init:
      expr: >
        i % stray == 0
        || round(hypot(x - 130, y - 120)) == 90 || round(hypot(x - 320, y - 140)) == 94
        || round(hypot(x - 500, y - 130)) == 98 || round(hypot(x - 150, y - 350)) == 101
        || round(hypot(x - 330, y - 330)) == 105 || round(hypot(x - 510, y - 360)) == 109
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
  ndrange:
    description: One work-item for each pixel, with sin, cos and atomic votes.
    source: ../kernels/ndrange/hough.cl
    args: [votes, picture, directions, width, height]
    global: ["round_up(width, 16)", "round_up(height, 16)"]
  unrolled:
    description: "The same, with #pragma unroll 8 on the loop over angles."
    source: ../kernels/ndrange/hough.cl
    defines: {UNROLL: 8}
    args: [votes, picture, directions, width, height]
    global: ["round_up(width, 16)", "round_up(height, 16)"]
  native:
    description: native_sin and native_cos, whose error may move a few votes.
    source: ../kernels/ndrange/hough.cl
    defines: {DIRECTION: NATIVE}
    args: [votes, picture, directions, width, height]
    global: ["round_up(width, 16)", "round_up(height, 16)"]
    verify: {mismatches: 1%}
  table:
    description: Sines and cosines come from a table.
    source: ../kernels/ndrange/hough.cl
    defines: {DIRECTION: TABLE}
    args: [votes, picture, directions, width, height]
    global: ["round_up(width, 16)", "round_up(height, 16)"]
  no-store:
    description: The loops without the vote.
    flawed: Nothing is stored, so the compiler removes the loops.
    source: ../kernels/ndrange/hough.cl
    defines: {NO_STORE: 1}
    args: [votes, picture, directions, width, height]
    global: ["round_up(width, 16)", "round_up(height, 16)"]
    expect: {status: wrong, findings: [output-unwritten, dead-code]}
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
