add_executable(bench_planning planning.cpp)
target_link_libraries(bench_planning PRIVATE clstudy_plan clstudy_base fmt::fmt)
