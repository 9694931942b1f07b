bulkhead_library(ipc USES common)
