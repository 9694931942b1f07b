// Makes the events that the browser itself fires. Any thread that runs scripts.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "renderer-process/dom/event.h"
#include "renderer-process/js/exception.h"

namespace bulkhead::web {

inline js::Interface promise_rejection_event_interface{"PromiseRejectionEvent", &dom::Event::own_interface};

// The names must be literals.
using EventFields = std::initializer_list<std::pair<std::string_view, js::Value>>;

js::Root<dom::Event> make_event(const js::Interface& kind, std::string type, EventFields fields,
                                dom::EventFlags flags = {});

js::Root<dom::Event> make_error_event(const js::ErrorReport& report, const js::Value& error);

}  // namespace bulkhead::web
