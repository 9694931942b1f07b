#include "renderer-process/web/dom_bindings/reflection.h"

#include "common/text.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {
namespace {

js::Value read_reflected(const dom::Element& element, const std::string& attribute, Reflected type) {
  const std::string* value = element.attribute(attribute);
  if (type == Reflected::boolean) return js::Value::boolean(value != nullptr);
  if (value == nullptr) return js::Value::string("");
  const std::optional<Url> url = type == Reflected::url ? element.document().resolve(*value) : std::nullopt;
  return js::Value::string(url ? url->href() : *value);
}

}  // namespace

void set_boolean_attribute(dom::Element& element, const std::string& name, bool present) {
  if (present) {
    element.set_attribute(name, "");
  } else {
    element.remove_attribute(name);
  }
}

void reflect(js::Interface& interface, Reflected type, std::string_view properties) {
  for (const std::string_view property : split(properties)) {
    const std::vector<std::string_view> names = split(property, "=");
    const std::string attribute = to_ascii_lower(names.back());
    js::Binder<dom::Element>(interface, kWindow)
        .attribute(
            names.front(), [=](dom::Element& element) { return read_reflected(element, attribute, type); },
            [=](dom::Element& element, const js::Value& value) {
              if (type == Reflected::boolean)
                return set_boolean_attribute(element, attribute, value.to_boolean());
              element.set_attribute(attribute, value.to_string());
            });
  }
}

}  // namespace bulkhead::web
