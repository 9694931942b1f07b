# The `fuzz` preset links these with libFuzzer. In every other build each is a test, which makes a fixed number
# of random edits to the files in its `seeds` folder.
add_custom_target(fuzzers)

bulkhead_library(fuzz-support FOLDER support USES common)
bulkhead_library(fuzz-seeded-run FOLDER seeded-run USES fuzz-support)

function(bulkhead_fuzzer name)
  bulkhead_test_program(fuzz-${name} FOLDER ${name} ${ARGN})
  add_dependencies(fuzzers fuzz-${name})
  if(BULKHEAD_FUZZERS)
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
    return()
  endif()
  target_link_libraries(fuzz-${name} PRIVATE fuzz-seeded-run)
  set(test "the ${name} fuzzer survives edits to its seeds")
  add_test(NAME ${test} COMMAND fuzz-${name} ${CMAKE_CURRENT_SOURCE_DIR}/${name}/seeds 2000)
  set_tests_properties(${test} PROPERTIES LABELS fuzzers TIMEOUT 120)
endfunction()

bulkhead_fuzzer(codec USES fuzz-support ipc)
bulkhead_fuzzer(cookies USES fuzz-support network-cookies)
bulkhead_fuzzer(csp USES fuzz-support common-csp)
bulkhead_fuzzer(css USES fuzz-support renderer-style)
bulkhead_fuzzer(font USES fuzz-support renderer-canvas)
bulkhead_fuzzer(http-response USES fuzz-support network-http)
bulkhead_fuzzer(html USES fuzz-support renderer-html test-realm)
bulkhead_fuzzer(image USES fuzz-support renderer-image)
bulkhead_fuzzer(path-data USES fuzz-support renderer-path)
bulkhead_fuzzer(queue USES fuzz-support ipc)
bulkhead_fuzzer(shell-line USES fuzz-support browser-shell)
bulkhead_fuzzer(svg-image USES fuzz-support renderer-svg test-realm)
bulkhead_fuzzer(url USES fuzz-support)
bulkhead_fuzzer(xml USES fuzz-support renderer-xml test-realm)

# FreeType has no frame pointers, and Cairo's leak is known only by the frames beyond it.
if(NOT BULKHEAD_FUZZERS)
  set_tests_properties("the font fuzzer survives edits to its seeds" PROPERTIES ENVIRONMENT ASAN_OPTIONS=fast_unwind_on_malloc=0)
endif()
