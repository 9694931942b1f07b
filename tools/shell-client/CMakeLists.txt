bulkhead_library(shell-client USES common LINKS Boost::json)
