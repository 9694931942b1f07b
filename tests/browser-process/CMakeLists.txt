add_subdirectory(storage)
add_subdirectory(network)

bulkhead_tests(browser-ui-tests FOLDER ui USES browser-ui)
bulkhead_tests(browser-tracing-tests FOLDER tracing USES browser-tracing)
bulkhead_tests(browser-process-tests FOLDER process USES browser-process test-support)
bulkhead_tests(browser-tabs-tests FOLDER tabs USES browser-tabs test-support)
bulkhead_tests(browser-navigation-tests FOLDER navigation USES browser-navigation test-support)
bulkhead_tests(browser-shell-tests FOLDER shell USES browser-shell test-support)
