// A tree as markup: https://html.spec.whatwg.org/multipage/parsing.html#serialising-html-fragments
#pragma once

#include <functional>
#include <string>

#include "renderer-process/dom/node.h"

namespace bulkhead::dom {

// It has no end tag in HTML.
bool is_void_element(const Element& element);

// Which shadow roots to write out, as templates. It may be empty, for none.
using ShadowRootFilter = std::function<bool(const ShadowRoot&)>;

std::string inner_html(Node& node, const ShadowRootFilter& includes = {});
std::string outer_html(Node& node);

}  // namespace bulkhead::dom
