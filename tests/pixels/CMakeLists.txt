bulkhead_tests(pixel-tests USES test-support browser-window)
add_dependencies(pixel-tests product)
