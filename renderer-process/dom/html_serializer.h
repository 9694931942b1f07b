// A tree as markup: https://html.spec.whatwg.org/multipage/parsing.html#serialising-html-fragments
#pragma once

#include <string>

#include "renderer-process/dom/node.h"

namespace bulkhead::dom {

std::string inner_html(Node& node);
std::string outer_html(Node& node);

}  // namespace bulkhead::dom
