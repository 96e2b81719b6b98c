clstudy_module(base boost_headers nlohmann_json::nlohmann_json)
set_source_files_properties(version.cpp PROPERTIES
  COMPILE_DEFINITIONS CLSTUDY_VERSION="${PROJECT_VERSION}")
