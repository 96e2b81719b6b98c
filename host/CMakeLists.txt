# The folders in the order of their dependencies: each may use only those above it.
# docs/architecture.md says what they do. LIGHT marks a folder on no hot path.

clstudy_folder(base LINKS ${CLSTUDY_LIBMD} boost_headers nlohmann_json::nlohmann_json)
set_source_files_properties(base/version.cpp PROPERTIES
  COMPILE_DEFINITIONS CLSTUDY_VERSION="${PROJECT_VERSION}")
target_compile_definitions(clstudy_base PRIVATE CLSTUDY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
clstudy_folder(model LIGHT)
# An expression can run once for each of 2^26 elements, so debug builds optimise it too.
clstudy_folder(base/expression OPTIONS -O2)

# Gigabytes pass through these loops. Without contraction, a seed gives the same values on every
# processor.
clstudy_folder(data LINKS PNG::PNG Threads::Threads
  OPTIONS -O2 -ffp-contract=off -fno-trapping-math -fopenmp-simd)

clstudy_folder(code/source)
clstudy_folder(code/inspect LIGHT)

clstudy_folder(experiment/yaml LINKS yaml-cpp::yaml-cpp)
clstudy_folder(experiment/twin LIGHT LINKS nlohmann_json::nlohmann_json)
clstudy_folder(experiment/plan)
clstudy_folder(experiment/init LIGHT)
clstudy_folder(experiment/batch LIGHT)

clstudy_folder(backends/device LINKS ${CMAKE_DL_LIBS})
clstudy_folder(backends/cuda LIGHT)
clstudy_folder(backends/gl LIGHT)
clstudy_folder(backends/opencl LINKS opencl_clhpp ${CMAKE_DL_LIBS})

clstudy_folder(fpga/vendor_reports LIGHT)
if(EXPAT_FOUND)
  target_link_libraries(clstudy_fpga_vendor_reports PRIVATE EXPAT::EXPAT)
  target_compile_definitions(clstudy_fpga_vendor_reports PRIVATE CLSTUDY_EXPAT)
endif()
clstudy_folder(fpga/model LIGHT LINKS Threads::Threads)
# A fit runs these millions of times.
set_source_files_properties(fpga/model/area.cpp fpga/model/cycles.cpp fpga/model/forecast.cpp
  fpga/model/schedule.cpp PROPERTIES COMPILE_OPTIONS -O2)

clstudy_folder(judge/stats)
clstudy_folder(judge WITH rules changes)

clstudy_folder(fpga/scoring LIGHT)

clstudy_folder(results/store)
clstudy_folder(results/document)
clstudy_folder(results/chart LIGHT)
clstudy_folder(results/report LIGHT)

clstudy_folder(run/measure)
clstudy_folder(run/worker LIGHT)
clstudy_folder(run/sensors LIGHT LINKS Threads::Threads ${CMAKE_DL_LIBS})
clstudy_folder(run/calibration LIGHT)
clstudy_folder(run/oclgrind LIGHT)
clstudy_folder(run/study LIGHT)
clstudy_folder(run/search LINKS Threads::Threads)
clstudy_folder(run/slurm LIGHT)

clstudy_folder(capture LIGHT)

clstudy_folder(cli LIGHT LINKS CLI11::CLI11)
file(GLOB commands CONFIGURE_DEPENDS cli/*_command.cpp)
foreach(command IN LISTS commands)
  cmake_path(GET command STEM function)
  string(APPEND declarations "Command ${function}();\n")
  string(APPEND calls "${function}(), ")
endforeach()
configure_file(cli/all_commands.cpp.in all_commands.cpp @ONLY)
target_sources(clstudy_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/all_commands.cpp)

add_executable(clstudy cli/main.cpp)
target_link_libraries(clstudy PRIVATE clstudy_cli)
set_target_properties(clstudy PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# A program of its own, because OpenCL runtimes load their own LLVM into clstudy's workers.
add_subdirectory(fpga/estimator)
add_subdirectory(capture/layer)
