bulkhead_tests(tools-tests USES test-support task-view experiment-process-limit)
add_dependencies(tools-tests product)

add_test(NAME "the include check finds folders that include each other"
  COMMAND node --test-reporter=spec ${CMAKE_CURRENT_SOURCE_DIR}/include_check.test.mjs)
