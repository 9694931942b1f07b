bulkhead_program(bulkhead-experiment USES common shell-client site-server-client)
target_compile_definitions(bulkhead-experiment PRIVATE
  BULKHEAD_VERSION="${PROJECT_VERSION}" BULKHEAD_BUILD_TYPE="$<CONFIG>"
  BULKHEAD_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
  BULKHEAD_SPIDERMONKEY_VERSION="${mozjs_VERSION}")

# The workload's page and the report's template sit beside the programs.
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/files ${PROJECT_BINARY_DIR}/experiment-files SYMBOLIC)
