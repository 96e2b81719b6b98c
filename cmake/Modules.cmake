set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_UNITY_BUILD ${CLSTUDY_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
# A static library need not wait for the ones that it uses.
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)

add_compile_options(-Wall -Wextra $<$<BOOL:${CLSTUDY_WERROR}>:-Werror>)
# Designated initialisers leave members at their defaults on purpose.
add_compile_options(-Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 reports an impossible overlap in `"text" + std::string` (GCC bug 105329).
  add_compile_options(-Wno-restrict)
endif()

# Adds every folder directly under `parent` that has a CMakeLists.txt.
function(clstudy_add_folders parent)
  file(GLOB lists CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${parent}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# The library `clstudy_<name>`, made of this folder's sources. ARGN is what it links.
function(clstudy_module name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(clstudy_${name} STATIC ${sources})
  target_include_directories(clstudy_${name} PUBLIC ${PROJECT_SOURCE_DIR}/host)
  target_link_libraries(clstudy_${name} PRIVATE fmt::fmt ${ARGN})
endfunction()

# For a module on no hot path: -O1 compiles in two thirds of the time.
function(clstudy_optimise_lightly name)
  target_compile_options(clstudy_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()
