// The kinds of event that the browser fires. event_bindings.cpp lists their fields.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "renderer-process/dom/event_target.h"
#include "renderer-process/js/binder.h"

namespace bulkhead::web {

inline js::Interface animation_event_interface{"AnimationEvent", &dom::Event::own_interface};
inline js::Interface focus_event_interface{"FocusEvent", &dom::ui_event_interface};
inline js::Interface form_data_event_interface{"FormDataEvent", &dom::Event::own_interface};
inline js::Interface input_event_interface{"InputEvent", &dom::ui_event_interface};
inline js::Interface keyboard_event_interface{"KeyboardEvent", &dom::ui_event_interface};
inline js::Interface media_query_list_event_interface{"MediaQueryListEvent", &dom::Event::own_interface};
inline js::Interface transition_event_interface{"TransitionEvent", &dom::Event::own_interface};
inline js::Interface wheel_event_interface{"WheelEvent", &dom::mouse_event_interface};
inline js::Interface hash_change_event_interface{"HashChangeEvent", &dom::Event::own_interface};
inline js::Interface message_event_interface{"MessageEvent", &dom::Event::own_interface};
inline js::Interface mutation_event_interface{"MutationEvent", &dom::Event::own_interface};
inline js::Interface page_transition_event_interface{"PageTransitionEvent", &dom::Event::own_interface};
inline js::Interface pop_state_event_interface{"PopStateEvent", &dom::Event::own_interface};
inline js::Interface priority_change_event_interface{"TaskPriorityChangeEvent", &dom::Event::own_interface};
inline js::Interface progress_event_interface{"ProgressEvent", &dom::Event::own_interface};
inline js::Interface promise_rejection_event_interface{"PromiseRejectionEvent", &dom::Event::own_interface};
inline js::Interface storage_event_interface{"StorageEvent", &dom::Event::own_interface};

using EventFields = std::initializer_list<std::pair<std::string_view, js::Value>>;

js::Root<dom::Event> make_event(const js::Interface& kind, std::string type, EventFields fields,
                                dom::EventFlags flags = {});
js::Root<dom::Event> make_error_event(const js::ErrorReport& report, const js::Value& error);

// Adds a method such as `initMouseEvent`, which takes a type, two flags, and then these fields in order.
void bind_event_initializer(js::Interface& kind, std::string_view method, std::string_view fields);

// Adds an `on...` property for each type.
void bind_event_handlers(js::Interface& interface, std::span<const std::string_view> types);

inline void bind_event_handlers(js::Interface& interface, std::initializer_list<std::string_view> types) {
  bind_event_handlers(interface, std::span(types.begin(), types.size()));
}

}  // namespace bulkhead::web
