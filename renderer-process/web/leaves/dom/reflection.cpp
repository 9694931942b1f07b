#include "renderer-process/web/leaves/dom/reflection.h"

#include "common/text.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/dom/forms/input_type.h"
#include "renderer-process/dom/reflected_elements.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/js/built_ins.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {
namespace {

// Both functions take the element and the attribute's name; `write` also takes the new value.
void reflect_each(js::Interface& interface, std::string_view properties, auto read, auto write) {
  for (const std::string_view property : split(properties)) {
    const std::vector<std::string_view> names = split(property, "=");
    const dom::Name attribute(to_ascii_lower(names.back()));
    js::Binder<dom::Element>(interface, kWindow)
        .attribute(
            names.front(), [=](dom::Element& element) { return read(element, attribute); },
            [=](dom::Element& element, const js::Value& value) { write(element, attribute, value); });
  }
}

js::Value read_reflected(const dom::Element& element, const dom::Name& attribute, Reflected type) {
  const dom::Name* value = element.attribute(attribute);
  if (type == Reflected::boolean) return js::Value::boolean(value != nullptr);
  if (value == nullptr) return type == Reflected::nullable_string ? js::Value::null() : js::Value::string("");
  const std::optional<Url> url = type == Reflected::url ? element.document().resolve(*value) : std::nullopt;
  return url ? js::Value::string(url->href()) : js::Value::string(*value);
}

void write_string(dom::Element& element, const dom::Name& attribute, const js::Value& value) {
  element.set_attribute(attribute, value.to_wtf8());
}

}  // namespace

void reflect(js::Interface& interface, Reflected type, std::string_view properties) {
  reflect_each(
      interface, properties,
      [type](dom::Element& element, const dom::Name& attribute) {
        return read_reflected(element, attribute, type);
      },
      [type](dom::Element& element, const dom::Name& attribute, const js::Value& value) {
        if (type == Reflected::boolean) return element.toggle_attribute(attribute, value.to_boolean());
        if (type == Reflected::nullable_string && value.is_nullish())
          return element.remove_attribute(attribute);
        write_string(element, attribute, value);
      });
}

void reflect_integers(js::Interface& interface, std::string_view properties, int fallback, int least) {
  reflect_each(
      interface, properties,
      [=](dom::Element& element, const dom::Name& attribute) {
        const std::optional<int> number = dom::parse_integer(element.attribute_or_empty(attribute));
        return number >= least ? *number : fallback;
      },
      [=](dom::Element& element, const dom::Name& attribute, const js::Value& value) {
        const int number = value.to_int32();
        // A negative fallback stands for "none", which cannot be written.
        if (number < least && fallback < 0)
          throw js::dom_exception("IndexSizeError", "the number is negative");
        element.set_attribute(attribute, std::to_string(number < least ? fallback : number));
      });
}

void reflect_keyword(js::Interface& interface, std::string_view properties, std::string_view keywords,
                     std::string_view fallback) {
  reflect_each(
      interface, properties,
      [=](dom::Element& element, const dom::Name& attribute) {
        return keyword_of(element.attribute_or_empty(attribute), keywords, fallback);
      },
      write_string);
}

void reflect_element(js::Interface& interface, std::string_view property, const dom::Name& attribute) {
  js::Binder<dom::Element>(interface, kWindow)
      .attribute(
          property, [=](dom::Element& owner) { return dom::reflected_element(owner, attribute); },
          [=](dom::Element& owner, dom::Element* target) {
            if (target == nullptr) return owner.remove_attribute(attribute);
            dom::set_reflected_elements(owner, attribute, std::array{js::Root<dom::Element>(target)});
          });
}

void reflect_elements(js::Interface& interface, std::string_view property, const dom::Name& attribute) {
  js::Binder<dom::Element>(interface, kWindow)
      .attribute(
          property,
          [=](dom::Element& owner) {
            const auto found = dom::reflected_elements(owner, attribute);
            if (!found) return js::Value::null();
            return js::frozen(js::to_js(std::vector<js::Root<dom::Element>>(found->begin(), found->end())));
          },
          [=](dom::Element& owner, const js::Nullable<std::vector<js::Root<dom::Element>>>& targets) {
            targets ? dom::set_reflected_elements(owner, attribute, *targets)
                    : owner.remove_attribute(attribute);
          });
}

std::string_view keyword_of(std::string_view value, std::string_view keywords, std::string_view fallback) {
  for (const std::string_view keyword : split(keywords)) {
    if (equals_ignoring_case(keyword, value)) return keyword;
  }
  return fallback;
}

std::optional<std::string_view> null_if_empty(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

}  // namespace bulkhead::web
