add_library(blas_contest STATIC contest.cpp)
target_compile_definitions(blas_contest PRIVATE CLSTUDY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(blas_contest PUBLIC clstudy_judge_stats opencl_clhpp)

add_executable(bench_cublas cublas.cpp)
target_link_libraries(bench_cublas PRIVATE blas_contest clstudy_backends_cuda)

find_package(CLBlast CONFIG QUIET)
if(NOT CLBlast_FOUND)
  message(STATUS "bench_clblast is left out: install libclblast-dev to build it")
  return()
endif()

add_executable(bench_clblast clblast.cpp)
target_link_libraries(bench_clblast PRIVATE blas_contest clblast)
