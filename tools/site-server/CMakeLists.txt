bulkhead_program(bulkhead-site-server USES common)
bulkhead_library(site-server-client FOLDER client USES common-json)

bulkhead_files(sites sites)
