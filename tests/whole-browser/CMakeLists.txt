bulkhead_precompiled_headers(whole-browser LINKS Catch2::Catch2 Boost::json fmt::fmt OPTIONS -O0 HEADERS
  <tests/support/runner/catch.h> <boost/json.hpp> <filesystem> <fmt/core.h>)
bulkhead_tests(whole-browser-tests PCH whole-browser USES test-support)
add_dependencies(whole-browser-tests product)
set_source_files_properties(lifecycle_test.cpp page_state_test.cpp site_isolation_test.cpp PROPERTIES COMPILE_DEFINITIONS
  "WHOLE_BROWSER_PAGES=\"${CMAKE_CURRENT_SOURCE_DIR}/pages\";PLACEMENT_SCENARIOS=\"${PROJECT_SOURCE_DIR}/tools/bench/placement.json\"")

bulkhead_test_program(rule-breaking-renderer FOLDER rule-breaking-renderer USES ipc)
target_compile_options(rule-breaking-renderer PRIVATE -O0)
add_dependencies(whole-browser-tests rule-breaking-renderer)
