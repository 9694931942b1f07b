bulkhead_library(browser-storage USES ipc LINKS PkgConfig::sqlite)
