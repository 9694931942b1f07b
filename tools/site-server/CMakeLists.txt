bulkhead_program(bulkhead-site-server USES common)
bulkhead_library(site-server-client FOLDER client USES common LINKS Boost::json)

# The bundled pages sit beside the programs. As a link, they follow edits without a build.
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/sites ${PROJECT_BINARY_DIR}/sites SYMBOLIC)
