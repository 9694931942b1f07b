pkg_check_modules(brotli-encoder REQUIRED IMPORTED_TARGET libbrotlienc)
bulkhead_tests(network-tests USES browser-network test-support LINKS PkgConfig::brotli-encoder)
