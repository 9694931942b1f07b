// The <iframe> element: https://html.spec.whatwg.org/multipage/iframe-embed-object.html#the-iframe-element
#pragma once

#include <string_view>

#include "renderer-process/web/page/frames/frame.h"

namespace bulkhead::web {

// The frame of an <iframe>. Null for any other element.
Frame* content_frame(const dom::Element& iframe);

bool is_iframe(const dom::Element& element);
bool is_sandbox_keyword(std::string_view token);

// Fires `load` at the frame's element if it `has_loaded`, and lets the parent's own load event go ahead.
void frame_stopped_loading(Frame& child, bool has_loaded);

void bind_iframe();

}  // namespace bulkhead::web
