clstudy_tests(calibrate clstudy_calibration clstudy_sensors clstudy_store
  clstudy_expression)

add_library(mock_nvml MODULE mock/nvml.cpp)
set_target_properties(mock_nvml PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(test_calibrate clstudy mock_nvml)
