file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(test_support STATIC ${sources})
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_support PUBLIC clstudy_base clstudy_model PRIVATE fmt::fmt)
set_source_files_properties(paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "CLSTUDY_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";CLSTUDY_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")
