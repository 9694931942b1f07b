bulkhead_precompiled_headers(experiments LINKS Boost::json fmt::fmt HEADERS
  <algorithm> <chrono> <filesystem> <functional> <map> <optional> <set> <string> <variant> <vector>
  <boost/json/value.hpp> <fmt/format.h>)

bulkhead_library(experiment-runner FOLDER runner PCH experiments USES shell-client site-server-client)
target_compile_definitions(experiment-runner PRIVATE
  BULKHEAD_VERSION="${PROJECT_VERSION}" BULKHEAD_BUILD_TYPE="$<CONFIG>"
  BULKHEAD_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
  BULKHEAD_SPIDERMONKEY_VERSION="${mozjs_VERSION}")

foreach(name IN ITEMS process-limit event-loop network)
  bulkhead_library(experiment-${name} FOLDER ${name} PCH experiments USES experiment-runner)
endforeach()
bulkhead_program(bulkhead-experiment PCH experiments
  USES experiment-process-limit experiment-event-loop experiment-network)

# The workloads' pages and the report's template.
bulkhead_files(files experiment-files)
