#include "renderer-process/dom/event.h"

#include <algorithm>

#include "renderer-process/dom/event_target.h"

namespace bulkhead::dom {

void Event::trace(js::Tracer& tracer) const {
  tracer(target);
  for (const PathStep& step : path) {
    tracer(step.current_target);
    tracer(step.target);
    tracer(step.related_target);
  }
  for (const auto& [name, value] : fields_) {
    tracer(value);
  }
}

bool Event::has_field(std::string_view name) const {
  return std::ranges::any_of(fields_, [&](const auto& field) { return field.first == name; });
}

js::Value Event::field(std::string_view name) const {
  for (const auto& [field_name, value] : fields_) {
    if (field_name == name) return value.get();
  }
  return {};
}

void Event::set_field(std::string_view name, const js::Value& value) {
  std::erase_if(fields_, [&](const auto& field) { return field.first == name; });
  fields_.emplace_back(name, value);
}

}  // namespace bulkhead::dom
