add_subdirectory(storage)
add_subdirectory(network)

# The ui thread's folders, from the bottom up.
set(headers
  <algorithm> <chrono> <deque> <filesystem> <functional> <map> <memory> <optional> <span> <string> <thread>
  <variant> <vector> <boost/describe.hpp> <boost/mp11.hpp> <boost/pfr/core.hpp> <fmt/core.h>
  <ranges> <set> <ipc/channel.h> <ipc/messages/page.h>)
bulkhead_precompiled_headers(browser LINKS Boost::headers fmt::fmt HEADERS ${headers})
bulkhead_precompiled_headers(browser-light LINKS Boost::headers fmt::fmt HEADERS ${headers}
  OPTIONS ${BULKHEAD_OPTIMISE_LIGHTLY})

bulkhead_library(browser-ui FOLDER ui PCH browser USES common-json)
bulkhead_library(browser-terminal FOLDER terminal PCH browser-light USES browser-ui LINKS PkgConfig::libedit)
bulkhead_library(browser-tracing FOLDER tracing PCH browser USES browser-ui ipc)
bulkhead_library(browser-process FOLDER process PCH browser USES browser-tracing browser-network)
bulkhead_library(browser-tabs FOLDER tabs PCH browser USES browser-process ipc-policies)
bulkhead_library(browser-navigation FOLDER navigation PCH browser-light USES browser-tabs)
bulkhead_library(browser-downloads FOLDER downloads PCH browser-light USES browser-navigation)
bulkhead_library(browser-lifecycle FOLDER lifecycle PCH browser-light USES browser-tabs)
bulkhead_library(browser-views FOLDER views PCH browser USES browser-tabs LINKS PkgConfig::pixman PkgConfig::libpng
  PkgConfig::libturbojpeg)
bulkhead_library(browser-commands FOLDER commands PCH browser-light
  USES browser-lifecycle browser-downloads browser-views browser-storage site-server-client)
bulkhead_library(devtools-protocol FOLDER devtools/protocol PCH browser-light USES browser-ui browser-network)
bulkhead_library(devtools-sessions FOLDER devtools/sessions PCH browser-light USES devtools-protocol browser-commands)
bulkhead_library(devtools-domains FOLDER devtools/domains PCH browser-light USES devtools-sessions)
bulkhead_library(browser-devtools FOLDER devtools PCH browser-light USES devtools-domains)
# Beast is slow to compile, and would make its whole batch so.
set_source_files_properties(devtools/protocol/websocket_server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
bulkhead_library(browser-window FOLDER window PCH browser-light USES browser-commands task-view)
bulkhead_module(bulkhead-desktop FOLDER window/sdl USES browser-window LINKS PkgConfig::sdl2 PkgConfig::pangocairo)
bulkhead_library(browser-shell FOLDER shell PCH browser-light USES browser-window browser-terminal)
set_source_files_properties(shell/options.cpp PROPERTIES COMPILE_DEFINITIONS BULKHEAD_VERSION="${PROJECT_VERSION}")

bulkhead_program(bulkhead PCH browser-light USES browser-devtools browser-shell)
