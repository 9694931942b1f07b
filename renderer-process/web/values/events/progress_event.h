// How far a transfer has come: https://xhr.spec.whatwg.org/#interface-progressevent
#pragma once

#include <cstdint>

#include "renderer-process/dom/event_target.h"
#include "renderer-process/js/convert.h"
#include "renderer-process/web/scope/browser_events.h"

namespace bulkhead::web {

inline js::Interface progress_event_interface{"ProgressEvent", &dom::Event::own_interface};

// `total` is zero if it is not known.
inline void fire_progress(dom::EventTarget& target, const char* type, std::uint64_t loaded,
                          std::uint64_t total) {
  target.fire(*make_event(progress_event_interface, type,
                          {{"lengthComputable", js::to_js(total > 0)},
                           {"loaded", js::to_js(loaded)},
                           {"total", js::to_js(total)}}));
}

}  // namespace bulkhead::web
