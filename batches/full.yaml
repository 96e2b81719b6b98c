description: Every shipped study, at its own sizes and with its own window.
experiments:
  - ../experiments
