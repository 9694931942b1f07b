// A tree as markup: https://html.spec.whatwg.org/multipage/parsing.html#serialising-html-fragments
#pragma once

#include <string>

#include "renderer-process/dom/node.h"

namespace bulkhead::dom {

// It has no end tag in HTML.
bool is_void_element(const Element& element);

std::string inner_html(Node& node);
std::string outer_html(Node& node);

}  // namespace bulkhead::dom
