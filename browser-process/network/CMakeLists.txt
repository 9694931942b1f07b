# From the bottom up.
bulkhead_library(network-types FOLDER types USES ipc browser-storage)
bulkhead_library(network-transport FOLDER transport USES network-types LINKS OpenSSL::SSL)
bulkhead_library(network-http FOLDER http USES network-transport LINKS ZLIB::ZLIB PkgConfig::brotli)
bulkhead_library(network-models FOLDER models USES network-http)
bulkhead_library(network-cache FOLDER cache USES network-http)
bulkhead_library(network-cookies FOLDER cookies USES network-http)
bulkhead_library(network-fetch FOLDER fetch USES network-cache network-cookies)
bulkhead_library(browser-network USES network-fetch network-models)
