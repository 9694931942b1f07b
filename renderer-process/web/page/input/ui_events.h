// What the events of the mouse and of the keys have in common. Main thread.
#pragma once

#include "ipc/messages/input.h"
#include "renderer-process/web/scope/browser_events.h"

namespace bulkhead::web {

inline js::Interface focus_event_interface{"FocusEvent", &dom::ui_event_interface};
inline js::Interface input_event_interface{"InputEvent", &dom::ui_event_interface};
inline js::Interface keyboard_event_interface{"KeyboardEvent", &dom::ui_event_interface};
inline js::Interface wheel_event_interface{"WheelEvent", &dom::mouse_event_interface};

inline constexpr dom::EventFlags kUserEventFlags{.bubbles = true, .cancelable = true, .composed = true};

inline void set_modifier_fields(dom::Event& event, msg::Modifiers held) {
  event.set_field("altKey", js::Value::boolean((held & msg::kAltKey) != 0));
  event.set_field("ctrlKey", js::Value::boolean((held & msg::kControlKey) != 0));
  event.set_field("metaKey", js::Value::boolean((held & msg::kMetaKey) != 0));
  event.set_field("shiftKey", js::Value::boolean((held & msg::kShiftKey) != 0));
}

}  // namespace bulkhead::web
