// The <iframe> element, and <frame>, <object> and <embed>, which hold frames without `srcdoc` and `sandbox`:
// https://html.spec.whatwg.org/multipage/iframe-embed-object.html#the-iframe-element
#pragma once

#include "renderer-process/web/page/frames/frame.h"

namespace bulkhead::web {

// Null unless the element holds a frame.
Frame* content_frame(const dom::Element& iframe);

// Fires `load` at the frame's element if it `has_loaded`, and lets the parent's own load event go ahead.
void frame_stopped_loading(Frame& child, bool has_loaded);

void bind_iframe();

}  // namespace bulkhead::web
