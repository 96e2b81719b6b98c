name: planted
question: Is a planted difference found, and is none found where there is none?
params:
  n: 64
  steps: 10000
  extra: 0  # more steps, in hundredths of a percent
data:
  in: {type: float, count: n}
  out: {type: float, count: n, role: output}
variants:
  plain: {source: spin.cl, args: [out, in, steps], global: n, local: 32}
  planted: {source: spin.cl, args: [out, in, steps + extra * steps / 10000], global: n, local: 32}
