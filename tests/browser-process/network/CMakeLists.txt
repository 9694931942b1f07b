pkg_check_modules(brotli-encoder REQUIRED IMPORTED_TARGET libbrotlienc)
bulkhead_tests(network-tests USES browser-network test-support LINKS PkgConfig::brotli-encoder)

# Under the default model each of these pages is a test of its own.
foreach(option --network-model=thread-pool --network-model=thread-per-request --network-model=blocking-select
               --http-pipelining)
  add_test(NAME "the net/ pages print what Chromium prints with ${option}"
    COMMAND node ${PROJECT_SOURCE_DIR}/tests/pages/run.mjs --browser $<TARGET_FILE:bulkhead> --flag=${option} net/)
endforeach()
