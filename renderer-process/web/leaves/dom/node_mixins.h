// The groups of members that several kinds of node share: https://dom.spec.whatwg.org/#interface-parentnode
#pragma once

#include <string>

#include "renderer-process/js/interface.h"
#include "renderer-process/style/selectors/selector.h"

namespace bulkhead::web {

void bind_parent_node(js::Interface& interface);
void bind_child_node(js::Interface& interface);
void bind_element_search(js::Interface& interface);

// These throw a SyntaxError for a bad selector.
style::SelectorList selectors_from(const std::string& text);
dom::Element* query_selector(dom::Node& root, const std::string& selectors);

// For the properties that take null to mean the empty string.
std::string text_or_empty(const js::Value& value);

}  // namespace bulkhead::web
