clstudy_module(cli CLI11::CLI11 nlohmann_json::nlohmann_json)
clstudy_optimise_lightly(cli)

# The commands draw on every other module.
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/host ../*/CMakeLists.txt)
list(TRANSFORM modules REPLACE "(.*)/CMakeLists.txt" "clstudy_\\1")
list(REMOVE_ITEM modules clstudy_cli)
target_link_libraries(clstudy_cli PRIVATE ${modules})

file(GLOB commands CONFIGURE_DEPENDS *_command.cpp)
foreach(command IN LISTS commands)
  cmake_path(GET command STEM function)
  string(APPEND declarations "Command ${function}();\n")
  string(APPEND calls "${function}(), ")
endforeach()
configure_file(all_commands.cpp.in all_commands.cpp @ONLY)
target_sources(clstudy_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/all_commands.cpp)

add_executable(clstudy main.cpp)
target_link_libraries(clstudy PRIVATE clstudy_cli)
set_target_properties(clstudy PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
