# loop < js < dom < style < layout < paint < web, and display < raster < compositor.
# Only js includes SpiderMonkey, and only loop and compositor include Asio.
bulkhead_precompiled_headers(renderer LINKS common HEADERS
  <algorithm> <chrono> <deque> <functional> <map> <memory> <mutex> <optional> <span> <string> <thread>
  <unordered_map> <variant> <vector> <boost/describe/enum.hpp> <boost/mp11/algorithm.hpp> <fmt/core.h>)

bulkhead_library(renderer-loop FOLDER loop PCH renderer USES common)

bulkhead_library(renderer-js FOLDER js USES renderer-loop)
target_link_libraries(renderer-js PRIVATE PkgConfig::mozjs)
bulkhead_embed(renderer-js js/newer_built_ins.js bulkhead::js kNewerBuiltInsSource)
bulkhead_embed(renderer-js js/set_and_iterator_methods.js bulkhead::js kSetAndIteratorMethodsSource)
# Roots, the engine's and ours, link themselves into a list, which GCC takes for a dangling pointer.
target_compile_options(renderer-js PUBLIC $<$<CXX_COMPILER_ID:GNU>:-Wno-dangling-pointer>)
# These derive from the engine's classes, which have no type information.
set_source_files_properties(js/exotic_wrapper.cpp js/guarded_wrapper.cpp js/jobs.cpp js/observable_array.cpp
  PROPERTIES COMPILE_OPTIONS -fno-rtti)
# Nor can UBSan check a call to one of them.
if(BULKHEAD_SANITIZERS)
  target_compile_options(renderer-js PRIVATE -fno-sanitize=vptr)
endif()

bulkhead_test_program(cache-writer FOLDER js/cache-writer USES renderer-js)
set(engine_cache ${PROJECT_BINARY_DIR}/built-ins.cache)
add_custom_command(OUTPUT ${engine_cache} COMMAND cache-writer ${engine_cache} DEPENDS cache-writer)
add_custom_target(engine-cache ALL DEPENDS ${engine_cache})
add_dependencies(product engine-cache)
install(FILES ${engine_cache} DESTINATION ${BULKHEAD_INSTALL_DIR})

bulkhead_library(renderer-dom FOLDER dom PCH renderer USES renderer-js)
bulkhead_library(renderer-dom-forms FOLDER dom/forms PCH renderer USES renderer-dom)
bulkhead_library(renderer-encoding FOLDER encoding PCH renderer USES common)
bulkhead_library(renderer-html FOLDER html RECURSE PCH renderer USES renderer-dom-forms renderer-encoding)
bulkhead_library(renderer-xml FOLDER xml PCH renderer USES renderer-html LINKS PkgConfig::expat)
bulkhead_library(renderer-path FOLDER path PCH renderer USES common)
bulkhead_library(renderer-display FOLDER display PCH renderer USES renderer-path)
bulkhead_library(renderer-raster FOLDER raster PCH renderer USES renderer-display LINKS PkgConfig::cairo)
bulkhead_library(renderer-compositor FOLDER compositor PCH renderer USES renderer-raster ipc)
bulkhead_library(renderer-text FOLDER text PCH renderer USES renderer-display)
target_link_libraries(renderer-text PRIVATE PkgConfig::pangocairo)
bulkhead_library(renderer-style FOLDER style RECURSE PCH renderer USES renderer-dom-forms renderer-text)
target_link_libraries(renderer-style PRIVATE PkgConfig::pangocairo)
bulkhead_embed(renderer-style style/cascade/default_style.css bulkhead::style kDefaultStyleCss)
bulkhead_embed(renderer-style style/cascade/quirks_style.css bulkhead::style kQuirksStyleCss)
bulkhead_library(renderer-layout FOLDER layout RECURSE PCH renderer USES renderer-style)
bulkhead_library(renderer-paint FOLDER paint PCH renderer USES renderer-layout)
bulkhead_library(renderer-image FOLDER image PCH renderer USES renderer-display)
target_link_libraries(renderer-image PRIVATE PkgConfig::image_codecs GIF::GIF)
bulkhead_library(renderer-svg FOLDER svg PCH renderer USES renderer-paint renderer-raster renderer-image renderer-xml)
bulkhead_library(renderer-canvas FOLDER canvas PCH renderer USES renderer-image renderer-raster renderer-text)
add_subdirectory(web)

bulkhead_library(renderer-sandbox FOLDER sandbox PCH renderer USES ipc LINKS PkgConfig::libseccomp)
cmake_path(GET OPENSSL_CRYPTO_LIBRARY PARENT_PATH library_folder)
set_source_files_properties(sandbox/landlock.cpp PROPERTIES COMPILE_DEFINITIONS BULKHEAD_LIBRARY_FOLDER="${library_folder}")
bulkhead_library(renderer-zygote FOLDER zygote PCH renderer USES renderer-sandbox web-renderer)
bulkhead_program(bulkhead-renderer USES renderer-zygote)
