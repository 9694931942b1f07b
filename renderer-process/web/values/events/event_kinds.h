// How a feature binds a kind of event of its own, and the `on...` properties of its objects.
#pragma once

#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "renderer-process/dom/event_target.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/scope/browser_events.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {

// A field's type decides how it is converted, and what it is when not given.
enum class FieldType {
  any,
  nullable,
  required_object,
  event_target,  // These two may be null.
  window,
  string,
  nullable_string,
  number,
  integer,
  number_or_one,
  boolean,
  list
};

struct EventField {
  const char* name;
  FieldType type;
};

// Gives `kind` a constructor, and a getter for each field that its parent does not have.
void bind_event_kind(js::Interface& kind, js::Exposure exposure, std::vector<EventField> fields);

// Adds a method such as `initMouseEvent`, which takes a type, two flags, and then these fields in order.
void bind_event_initializer(js::Interface& kind, std::string_view method, std::string_view fields);

// Adds an `on...` property for each type.
void bind_event_handlers(js::Interface& interface, std::span<const std::string_view> types);

inline void bind_event_handlers(js::Interface& interface, std::initializer_list<std::string_view> types) {
  bind_event_handlers(interface, std::span(types.begin(), types.size()));
}

}  // namespace bulkhead::web
