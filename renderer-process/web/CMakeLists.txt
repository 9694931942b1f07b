# What scripts see, in six layers. A folder may use only folders that come before it here.
set(headers <ranges> <renderer-process/js/binder.h> <renderer-process/web/scope/global_scope.h>)
bulkhead_precompiled_headers(web LINKS common HEADERS ${headers})
bulkhead_precompiled_headers(web-light LINKS common HEADERS ${headers} OPTIONS ${BULKHEAD_OPTIMISE_LIGHTLY})

# Pages spend little time in these, which are mostly bindings, so a quicker build is worth more.
set(lightly_optimised animations canvas editing files fonts forms hosts inspector popovers preload storage streams
  svg timing web-crypto web-storage window workers xhr xpath)

# The target of FOLDER is "web-" and the folder's own name.
function(web_folder folder)
  cmake_path(GET folder FILENAME name)
  set(pch web)
  if(name IN_LIST lightly_optimised)
    set(pch web-light)
  endif()
  bulkhead_library(web-${name} FOLDER ${folder} PCH ${pch} USES ${ARGN})
endfunction()

# A global, its agent, its tasks and its console. It knows no windows, frames or network.
web_folder(scope renderer-dom renderer-encoding ipc)

# Values that every kind of global has. They know no network.
web_folder(values/events web-scope)
web_folder(values/streams web-scope)
web_folder(values/data web-streams)
web_folder(values/scheduling web-events)
web_folder(values/timing web-events)

# Services that reach other threads and processes. They know no pages.
web_folder(services/policies web-events ipc-policies)
target_link_libraries(web-policies PRIVATE PkgConfig::glib)
web_folder(services/network web-data web-policies web-timing)
web_folder(services/fetch web-network)
web_folder(services/messaging web-events)
web_folder(services/storage web-network)
web_folder(services/workers web-messaging web-network)

# The page. It knows no leaf.
web_folder(page/frames renderer-dom-forms web-messaging web-network web-scheduling)
web_folder(page/rendering web-frames renderer-image renderer-paint)
web_folder(page/loading web-rendering renderer-xml)
bulkhead_embed(web-loading page/loading/error_page.html bulkhead::web kErrorPageHtml)
web_folder(page/input web-rendering)
web_folder(page/widget web-input renderer-compositor)
web_folder(page/local-window web-input web-loading)

# Leaves: features that a reader can skip. Each also has a line in front/renderer/features.cpp.
web_folder(leaves/cssom web-rendering)
web_folder(leaves/animations web-cssom)
web_folder(leaves/dom web-cssom web-local-window)
web_folder(leaves/files web-data web-events)
web_folder(leaves/fonts web-rendering)
web_folder(leaves/forms web-dom)
web_folder(leaves/custom-elements web-forms)
web_folder(leaves/frame-callbacks web-rendering)
web_folder(leaves/geometry web-rendering)
web_folder(leaves/editing web-dom web-geometry)
web_folder(leaves/images web-dom)
web_folder(leaves/canvas web-fonts web-geometry web-images renderer-canvas)
web_folder(leaves/observers web-geometry)
web_folder(leaves/web-crypto web-data)
web_folder(leaves/page-state web-rendering)
web_folder(leaves/popovers web-dom)
web_folder(leaves/preload web-rendering)
web_folder(leaves/shadow-dom web-dom)
web_folder(leaves/svg web-geometry renderer-svg)
web_folder(leaves/web-storage web-frames web-storage)
web_folder(leaves/window web-page-state)
web_folder(leaves/xhr web-dom web-fetch)
web_folder(leaves/xpath web-scope)

# The front: what drives the pages. The renderer's entry uses every other folder.
web_folder(front/hosts web-loading)
web_folder(front/inspector web-frames)
get_directory_property(other_folders BUILDSYSTEM_TARGETS)
list(FILTER other_folders INCLUDE REGEX "^web-")
web_folder(front/renderer ${other_folders})
