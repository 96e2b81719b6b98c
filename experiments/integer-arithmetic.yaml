name: integer-arithmetic
question: What do integer xor, multiply, mul24, divide and modulo cost, against float?
description: >
  Each work-item runs a chain of x = operation(x, operand) + step. The chains compute different
  things, so compare them by cost per operation, which includes the addition. Each is checked
  against a second kernel, which interleaves eight chains. On a large GPU the launch is a good part
  of the cheapest chains' time; a larger `length` makes it negligible.
params:
  n: 2^18
  length: 1024
deep: {n: 100, length: 8}
data:
  operands_24:    {type: uint, count: n, init: {uniform: [1, 2^24 - 1]}}
  operands_32:    {type: uint, count: n, init: {uniform: [2^24, 2^31 - 1]}}
  operands_64:    {type: ulong, count: n, init: {uniform: [2^32, 2^62]}}
  operands_float: {type: float, count: n, init: {uniform: [0.5, 0.9]}}
  results_32:     {type: uint, count: n, role: output}
  results_64:     {type: ulong, count: n, role: output}
  results_float:  {type: float, count: n, role: output, verify: {rtol: 1e-5}}
variants:
  float:
    description: Single precision.
    params: {op: {words: [MULTIPLY, DIVIDE]}}
    source: ../kernels/ndrange/arithmetic.cl
    defines: {T: float, OPERATION: op}
    args: [results_float, operands_float, n, length]
    global: round_up(n, 256)
    verify:
      reference:
        source: ../kernels/ndrange/arithmetic_tuned.cl
        defines: {T: float, OPERATION: op, CHAINS: 8}
        args: [results_float, operands_float, n, length]
        global: round_up(ceil_div(n, 8), 32)
  int32:
    description: 32-bit integers.
    params: {op: {words: [XOR, MULTIPLY, DIVIDE, MODULO]}}
    source: ../kernels/ndrange/arithmetic.cl
    defines: {T: uint, OPERATION: op}
    args: [results_32, operands_32, n, length]
    global: round_up(n, 256)
    verify:
      reference:
        source: ../kernels/ndrange/arithmetic_tuned.cl
        defines: {T: uint, OPERATION: op, CHAINS: 8}
        args: [results_32, operands_32, n, length]
        global: round_up(ceil_div(n, 8), 32)
  int24:
    description: mul24, and a plain multiply behind the same 24-bit mask.
    params: {op: {words: [MUL24, MASKED_MULTIPLY]}}
    source: ../kernels/ndrange/arithmetic.cl
    defines: {T: uint, OPERATION: op}
    args: [results_32, operands_24, n, length]
    global: round_up(n, 256)
    verify:
      reference:
        source: ../kernels/ndrange/arithmetic_tuned.cl
        defines: {T: uint, OPERATION: op, CHAINS: 8}
        args: [results_32, operands_24, n, length]
        global: round_up(ceil_div(n, 8), 32)
  int64:
    description: 64-bit integers.
    params: {op: {words: [XOR, MULTIPLY, DIVIDE, MODULO]}}
    source: ../kernels/ndrange/arithmetic.cl
    defines: {T: ulong, OPERATION: op}
    args: [results_64, operands_64, n, length]
    global: round_up(n, 256)
    verify:
      reference:
        source: ../kernels/ndrange/arithmetic_tuned.cl
        defines: {T: ulong, OPERATION: op, CHAINS: 8}
        args: [results_64, operands_64, n, length]
        global: round_up(ceil_div(n, 8), 32)
  unused-result:
    description: The 32-bit multiply chain, without its store.
    flawed: Nothing uses the result, so the compiler removes the loop.
    source: ../kernels/ndrange/arithmetic_unused.cl
    defines: {T: uint, OPERATION: MULTIPLY}
    args: [results_32, operands_32, n, length]
    global: round_up(n, 256)
    verify: {reference: "int32[op=MULTIPLY]"}
    expect: {status: wrong, findings: [output-unwritten, dead-code]}
work: {items: n * length, unit: operation}
measure: {window: 1s}
