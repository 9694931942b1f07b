// The groups of members that several kinds of node share: https://dom.spec.whatwg.org/#interface-parentnode
#pragma once

#include <string>

#include "renderer-process/js/interface.h"
#include "renderer-process/style/selectors/selector_query.h"

namespace bulkhead::web {

void bind_parent_node(js::Interface& interface);
void bind_child_node(js::Interface& interface);
void bind_element_siblings(js::Interface& interface);
void bind_element_search(js::Interface& interface);

// These throw a SyntaxError for a bad selector.
std::shared_ptr<const style::SelectorQuery> selectors_from(const std::string& text);
dom::Element* query_selector(dom::Node& root, const std::string& selectors);

}  // namespace bulkhead::web
