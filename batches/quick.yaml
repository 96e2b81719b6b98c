description: >
  Every shipped study, with a short window. It shows in minutes that each variant is right, and
  settles large differences. Small ones need the full batch.
window: 0.2s
processes: 3
experiments:
  - ../experiments
  - path: ../experiments/complex-multiply.yaml
    set: {n: [2^14, 2^20]}
