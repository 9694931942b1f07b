#include "renderer-process/web/leaves/custom-elements/definition.h"

#include <fmt/core.h>

#include "renderer-process/js/convert.h"

namespace bulkhead::web {
namespace {

// In the order of Lifecycle.
constexpr const char* kCallbackNames[] = {
    "connectedCallback",      "disconnectedCallback", "adoptedCallback",      "attributeChangedCallback",
    "formAssociatedCallback", "formResetCallback",    "formDisabledCallback", "formStateRestoreCallback"};

std::vector<std::string> strings_in(const js::Value& list) {
  return list.is_undefined() ? std::vector<std::string>() : js::from_js<std::vector<std::string>>(list);
}

}  // namespace

void CustomDefinition::trace(js::Tracer& tracer) const {
  tracer(constructor_);
  for (const js::Traced& each : callbacks_) {
    tracer(each);
  }
  for (const dom::Element* element : construction_stack) {
    tracer(element);
  }
}

void CustomDefinition::read_callbacks(const js::Value& prototype, Lifecycle first, Lifecycle last) {
  for (auto at = static_cast<std::size_t>(first); at <= static_cast<std::size_t>(last); ++at) {
    const js::Value value = prototype.get(kCallbackNames[at]);
    if (!value.is_undefined() && !value.is_callable())
      throw js::type_error(fmt::format("the class's {} is not a function", kCallbackNames[at]));
    callbacks_[at] = value;
  }
}

// https://html.spec.whatwg.org/multipage/custom-elements.html#dom-customelementregistry-define
void CustomDefinition::read_class() {
  const js::Value element_class = constructor();
  const js::Value prototype = element_class.get("prototype");
  if (!prototype.is_object()) throw js::type_error("the class's prototype is not an object");
  read_callbacks(prototype, Lifecycle::connected, Lifecycle::attribute_changed);
  if (!callback(Lifecycle::attribute_changed).is_undefined()) {
    for (const std::string& attribute : strings_in(element_class.get("observedAttributes"))) {
      observed_attributes.emplace(attribute);
    }
  }
  for (const std::string& feature : strings_in(element_class.get("disabledFeatures"))) {
    disables_internals |= feature == "internals";
    disables_shadow |= feature == "shadow";
  }
  is_form_associated = element_class.get("formAssociated").to_boolean();
  if (is_form_associated)
    read_callbacks(prototype, Lifecycle::form_associated, Lifecycle::form_state_restore);
}

}  // namespace bulkhead::web
