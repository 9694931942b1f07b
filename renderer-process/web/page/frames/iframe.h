// The <iframe> element: https://html.spec.whatwg.org/multipage/iframe-embed-object.html#the-iframe-element
// `window` is that of the document which the element is in.
#pragma once

#include <string>

#include "renderer-process/web/page/frames/frame.h"

namespace bulkhead::web {

// The frame of an <iframe>. Null for any other element.
Frame* content_frame(dom::Element& iframe);

bool is_sandbox_keyword(std::string_view token);

void iframe_inserted(Window& window, dom::Element& iframe);
void iframe_attribute_changed(Window& window, dom::Element& iframe, const std::string& name);
void remove_frames_within(Window& window, const dom::Node& removed);

// Fires `load` at the frame's element if it `has_loaded`, and lets the parent's own load event go ahead.
void frame_stopped_loading(Frame& child, bool has_loaded);

void bind_iframe();

}  // namespace bulkhead::web
