bulkhead_tests(storage-tests USES browser-storage test-support)
