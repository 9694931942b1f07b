// What the events of the mouse and of the keys have in common. Main thread.
#pragma once

#include "ipc/messages/input.h"
#include "renderer-process/web/dom_bindings/event_kinds.h"

namespace bulkhead::web {

inline constexpr dom::EventFlags kUserEventFlags{.bubbles = true, .cancelable = true, .composed = true};

inline void set_modifier_fields(dom::Event& event, msg::Modifiers held) {
  event.set_field("altKey", js::Value::boolean((held & msg::kAltKey) != 0));
  event.set_field("ctrlKey", js::Value::boolean((held & msg::kControlKey) != 0));
  event.set_field("metaKey", js::Value::boolean((held & msg::kMetaKey) != 0));
  event.set_field("shiftKey", js::Value::boolean((held & msg::kShiftKey) != 0));
}

}  // namespace bulkhead::web
