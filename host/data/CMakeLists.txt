clstudy_module(data clstudy_base clstudy_model clstudy_expression PNG::PNG)
# Gigabytes pass through these loops, so they are optimised in every build. Without contraction, a
# seed gives the same values on every processor.
target_compile_options(clstudy_data PRIVATE -O2 -ffp-contract=off -fno-trapping-math -fopenmp-simd)
