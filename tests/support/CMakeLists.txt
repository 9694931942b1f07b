bulkhead_library(test-support USES common shell-client site-server-client test-runner)
target_compile_options(test-support PRIVATE -O0)
add_dependencies(test-support bulkhead-site-server)

bulkhead_library(test-realm FOLDER realm USES renderer-js)
target_compile_options(test-realm PRIVATE -O0)

bulkhead_library(test-page FOLDER page USES renderer-html renderer-paint test-realm)
target_compile_options(test-page PRIVATE -O0)
