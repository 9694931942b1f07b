bulkhead_tests(tools-tests USES test-support task-view experiment-process-limit)
add_dependencies(tools-tests product)
