bulkhead_library(browser-storage USES common)
