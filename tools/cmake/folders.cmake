# Each folder is one target that names what it may use. tools/lint checks the #include lines against
# the list that these functions write.

set(BULKHEAD_FOLDER_RULES ${PROJECT_BINARY_DIR}/folder-rules.txt)
file(WRITE ${BULKHEAD_FOLDER_RULES} "")

# bulkhead_library(TARGET [FOLDER dir] [RECURSE | SUBFOLDERS dirs...] [PCH header-set] [USES targets...]
#                  [LINKS libraries...])
#
# A static library of the sources in FOLDER. It may include the folders in USES, and what those may.
function(bulkhead_library target)
  _bulkhead_target(${target} LIBRARY ${ARGN})
endfunction()

# The same for a program that ships with the product.
function(bulkhead_program target)
  _bulkhead_target(${target} PROGRAM ${ARGN})
  install(TARGETS ${target} DESTINATION ${BULKHEAD_INSTALL_DIR})
  add_dependencies(product ${target})
endfunction()

# The same for a module that a program loads when it needs it. It may use only the inline parts of USES.
function(bulkhead_module target)
  _bulkhead_target(${target} MODULE ${ARGN})
  set_target_properties(${target} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  if(NOT BULKHEAD_SANITIZERS) # A sanitizer's functions are in the program.
    target_link_options(${target} PRIVATE LINKER:--no-undefined)
  endif()
  install(TARGETS ${target} DESTINATION ${BULKHEAD_INSTALL_DIR})
  add_dependencies(product ${target})
endfunction()

# The same for a program that only the build, tests and benchmarks run.
function(bulkhead_test_program target)
  _bulkhead_target(${target} PROGRAM ${ARGN})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endfunction()

# bulkhead_precompiled_headers(NAME LINKS libraries... HEADERS headers...)
#
# A header set for the PCH argument above. Targets share it, so they take its compiler flags too.
function(bulkhead_precompiled_headers name)
  cmake_parse_arguments(arg "" "" "LINKS;HEADERS;OPTIONS" ${ARGN})
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
  add_library(pch-${name} STATIC EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/empty.cpp)
  target_link_libraries(pch-${name} PUBLIC ${arg_LINKS})
  target_compile_options(pch-${name} PRIVATE ${arg_OPTIONS})
  target_precompile_headers(pch-${name} PRIVATE ${arg_HEADERS})
endfunction()

# Compiles a text file into TARGET, as the std::string_view NAMESPACE::NAME.
function(bulkhead_embed target file namespace name)
  file(READ ${file} text)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(CONFIGURE OUTPUT ${name}.cpp @ONLY CONTENT [[
#include <string_view>
namespace @namespace@ {
extern const std::string_view @name@ = R"embedded(@text@)embedded";
}
]])
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
endfunction()

# Compiles a folder's sources several at a time, since most of a compiler's time goes on the headers that they
# share. A larger batch would make a small change slow to rebuild.
function(_bulkhead_batch_sources target)
  set(batch_size 8)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    math(EXPR batch "0${count_in_${name}} / ${batch_size}")
    math(EXPR count_in_${name} "0${count_in_${name}} + 1")
    string(MAKE_C_IDENTIFIER ${name}_${batch} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

function(_bulkhead_target target kind)
  cmake_parse_arguments(arg "RECURSE" "FOLDER;PCH" "SUBFOLDERS;USES;LINKS" ${ARGN})
  get_filename_component(folder "${CMAKE_CURRENT_SOURCE_DIR}/${arg_FOLDER}" ABSOLUTE)
  if(arg_RECURSE)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  else()
    list(TRANSFORM arg_SUBFOLDERS REPLACE "^.+$" "${folder}/\\0/*.cpp")
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${arg_SUBFOLDERS})
  endif()

  if(kind STREQUAL "LIBRARY")
    add_library(${target} STATIC ${sources})
  elseif(kind STREQUAL "MODULE")
    add_library(${target} MODULE ${sources})
  else()
    add_executable(${target} ${sources})
  endif()
  _bulkhead_batch_sources(${target} ${sources})
  target_link_libraries(${target} PUBLIC ${arg_USES} ${arg_LINKS})
  if(arg_PCH)
    target_link_libraries(${target} PRIVATE pch-${arg_PCH})
    target_compile_options(${target} PRIVATE $<TARGET_PROPERTY:pch-${arg_PCH},COMPILE_OPTIONS>)
    target_precompile_headers(${target} REUSE_FROM pch-${arg_PCH})
  endif()

  file(RELATIVE_PATH own ${PROJECT_SOURCE_DIR} ${folder})
  set(allowed ${own})
  foreach(used IN LISTS arg_USES)
    get_target_property(folders ${used} BULKHEAD_FOLDERS)
    list(APPEND allowed ${folders})
  endforeach()
  list(REMOVE_DUPLICATES allowed)
  set_target_properties(${target} PROPERTIES BULKHEAD_FOLDERS "${allowed}")
  list(JOIN allowed " " rule)
  file(APPEND ${BULKHEAD_FOLDER_RULES} "${rule}\n")
endfunction()
