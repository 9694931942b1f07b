# Only the `fuzz` preset builds these. In the others they are targets so that they are linted.
add_custom_target(fuzzers)

function(bulkhead_fuzzer name)
  bulkhead_test_program(fuzz-${name} FOLDER ${name} ${ARGN})
  set_target_properties(fuzz-${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz-${name})
endfunction()

bulkhead_library(fuzz-support FOLDER support USES common)
set_target_properties(fuzz-support PROPERTIES EXCLUDE_FROM_ALL ON)

bulkhead_fuzzer(codec USES fuzz-support ipc)
bulkhead_fuzzer(cookies USES fuzz-support network-cookies)
bulkhead_fuzzer(css USES fuzz-support renderer-style)
bulkhead_fuzzer(http-response USES fuzz-support network-http)
bulkhead_fuzzer(html USES fuzz-support renderer-html test-realm)
bulkhead_fuzzer(queue USES fuzz-support ipc)
bulkhead_fuzzer(shell-line USES fuzz-support browser-shell)
bulkhead_fuzzer(url USES fuzz-support)
bulkhead_fuzzer(xml USES fuzz-support renderer-xml test-realm)
