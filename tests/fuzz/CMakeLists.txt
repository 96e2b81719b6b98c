file(GLOB sources CONFIGURE_DEPENDS *_target.cpp)
add_library(fuzz_targets OBJECT ${sources} targets.cpp libfuzzer_entry.cpp)
target_link_libraries(fuzz_targets PUBLIC test_support fmt::fmt GTest::gmock clstudy_data
  clstudy_document clstudy_expression clstudy_init clstudy_inspect clstudy_oclgrind clstudy_plan
  clstudy_report clstudy_store clstudy_vendor_reports)

if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(fuzz)
  target_link_libraries(fuzz PRIVATE fuzz_targets)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
  set_target_properties(fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
