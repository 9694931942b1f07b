bulkhead_precompiled_headers(whole-browser LINKS Catch2::Catch2 Boost::json fmt::fmt OPTIONS -O0 HEADERS
  <catch2/catch.hpp> <boost/json.hpp> <filesystem> <fmt/core.h>)
bulkhead_tests(whole-browser-tests PCH whole-browser USES test-support)
add_dependencies(whole-browser-tests product)

bulkhead_test_program(rule-breaking-renderer FOLDER rule-breaking-renderer USES ipc)
target_compile_options(rule-breaking-renderer PRIVATE -O0)
add_dependencies(whole-browser-tests rule-breaking-renderer)
