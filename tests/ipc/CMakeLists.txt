bulkhead_tests(ipc-tests USES ipc test-support)
