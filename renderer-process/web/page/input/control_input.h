// What the mouse and the keys do to form controls when no listener objects, apart from editing their text.
// Main thread. Each takes any element, and may run script.
#pragma once

#include "renderer-process/web/page/input/mouse_events.h"

namespace bulkhead::web {

// `had_focus` is from before the press.
void press_in_control(dom::Element& element, const MouseEvents& mouse, bool had_focus);
void drag_in_control(dom::Element& element, const MouseEvents& mouse);
void release_in_control(dom::Element& element);

// Arrows and the like. True if the control has a use for the key.
bool navigate_in_control(dom::Element& element, const std::string& key);

// Typing a letter moves a <select> to the next option that starts with it.
bool type_ahead(dom::Element& element, const std::string& text);

}  // namespace bulkhead::web
