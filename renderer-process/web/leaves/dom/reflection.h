// Properties that mirror attributes:
// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#reflect
#pragma once

#include <string>
#include <string_view>

#include "renderer-process/dom/element.h"

namespace bulkhead::web {

enum class Reflected { string, nullable_string, boolean, url };

// `properties` is a list such as "id className=class". Without a "=", the attribute is the name in lower
// case.
void reflect(js::Interface& interface, Reflected type, std::string_view properties);

// Reflects integers. A property reads as `fallback` unless its attribute holds an integer of at least
// `least`.
void reflect_integers(js::Interface& interface, std::string_view properties, int fallback, int least = 0);

// Reflects attributes that hold one of `keywords`, in any case. Any other value reads as `fallback`.
void reflect_keyword(js::Interface& interface, std::string_view properties, std::string_view keywords,
                     std::string_view fallback = "");

// Reflect an attribute that holds one id, or a list of ids, as the elements that have them.
void reflect_element(js::Interface& interface, std::string_view property, const dom::Name& attribute);
void reflect_elements(js::Interface& interface, std::string_view property, const dom::Name& attribute);

// The one of `keywords` that `value` is, or `fallback`.
std::string_view keyword_of(std::string_view value, std::string_view keywords, std::string_view fallback);

// For the getters that give null in place of the empty string.
std::optional<std::string_view> null_if_empty(std::string_view text);

}  // namespace bulkhead::web
