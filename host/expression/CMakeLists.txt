clstudy_module(expression clstudy_base)
# An expression can run once for each of 2^26 elements, so debug builds optimise it too.
target_compile_options(clstudy_expression PRIVATE -O2)
