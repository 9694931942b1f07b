// Attributes that name other elements by id, such as `popovertarget`, and that a script can point straight at
// elements instead: https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#attr-associated-element
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "renderer-process/dom/element.h"

namespace bulkhead::dom {

// For an attribute that holds one id. Null if it names no element that `owner` can see.
Element* reflected_element(Element& owner, const Name& attribute);

// For an attribute that holds a list of ids. Nothing if the attribute is absent.
std::optional<std::vector<Element*>> reflected_elements(Element& owner, const Name& attribute);

// Empties the attribute, which stands for `targets` until it is given ids or removed. This may run script.
void set_reflected_elements(Element& owner, const Name& attribute,
                            std::span<const js::Root<Element>> targets);

}  // namespace bulkhead::dom
