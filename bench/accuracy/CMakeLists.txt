add_executable(bare_loop bare_loop.cpp)
target_link_libraries(bare_loop PRIVATE opencl_clhpp)
set_target_properties(bare_loop PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
