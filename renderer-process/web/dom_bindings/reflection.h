// Properties that mirror attributes:
// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#reflect
#pragma once

#include <string>
#include <string_view>

#include "renderer-process/dom/element.h"

namespace bulkhead::web {

enum class Reflected { string, boolean, url };

// `properties` is a list such as "id className=class". Without a "=", the attribute is the name in lower
// case.
void reflect(js::Interface& interface, Reflected type, std::string_view properties);

void set_boolean_attribute(dom::Element& element, const std::string& name, bool present);

}  // namespace bulkhead::web
