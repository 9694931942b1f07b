bulkhead_library(browser-network RECURSE
  USES ipc browser-storage
  LINKS OpenSSL::SSL ZLIB::ZLIB PkgConfig::brotli)
