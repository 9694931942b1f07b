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

// The same for integers. They are `fallback` unless the attribute holds one that is at least `least`.
void reflect_integers(js::Interface& interface, std::string_view properties, int fallback, int least = 0);

// The same for one of `keywords`, in any case. Anything else reads as `fallback`.
void reflect_keyword(js::Interface& interface, std::string_view properties, std::string_view keywords,
                     std::string_view fallback = "");

// The one of `keywords` that `value` is, or `fallback`.
std::string_view keyword_of(std::string_view value, std::string_view keywords, std::string_view fallback);

// For the getters that give null in place of the empty string.
std::optional<std::string_view> null_if_empty(std::string_view text);

}  // namespace bulkhead::web
