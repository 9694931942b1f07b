bulkhead_tests(tools-tests USES test-support)
add_dependencies(tools-tests product)
