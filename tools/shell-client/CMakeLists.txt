bulkhead_library(shell-client USES common-json)
