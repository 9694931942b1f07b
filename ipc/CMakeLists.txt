bulkhead_library(ipc USES common)
bulkhead_library(ipc-policies FOLDER policies USES ipc common-csp)
