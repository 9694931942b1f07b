// The <iframe> element, and a frameset's <frame>, which is the same without `srcdoc` and `sandbox`:
// https://html.spec.whatwg.org/multipage/iframe-embed-object.html#the-iframe-element
#pragma once

#include "renderer-process/web/page/frames/frame.h"

namespace bulkhead::web {

// The frame of an <iframe> or a <frame>. Null for any other element.
Frame* content_frame(const dom::Element& iframe);

bool is_iframe(const dom::Element& element);

// Fires `load` at the frame's element if it `has_loaded`, and lets the parent's own load event go ahead.
void frame_stopped_loading(Frame& child, bool has_loaded);

void bind_iframe();

}  // namespace bulkhead::web
