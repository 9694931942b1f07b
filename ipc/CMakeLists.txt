bulkhead_library(ipc USES common-csp)
bulkhead_library(ipc-policies FOLDER policies USES ipc)
