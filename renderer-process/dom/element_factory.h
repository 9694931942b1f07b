// Makes the right kind of element for a name:
// https://html.spec.whatwg.org/multipage/dom.html#elements-in-the-dom
#pragma once

#include <string>
#include <string_view>

#include "renderer-process/dom/element.h"

namespace bulkhead::dom {

js::Root<Element> create_element(Document& document, std::string name, const Namespace& space = kPlainHtml);

inline js::Interface svg_element_interface{"SVGElement", &Element::own_interface};
inline js::Interface mathml_element_interface{"MathMLElement", &Element::own_interface};

// The interface of the HTML element with this name.
js::Interface& interface_of_tag(std::string_view name);

// The same for an SVG element.
js::Interface& interface_of_svg_tag(std::string_view name);

}  // namespace bulkhead::dom
