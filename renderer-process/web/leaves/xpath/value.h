// What an XPath expression gives: https://www.w3.org/TR/xpath-10/#section-Introduction. No script runs during
// an evaluation, so plain pointers to nodes are safe until it ends. Main thread.
#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "renderer-process/dom/element.h"

namespace bulkhead::web::xpath {

// A node, or an attribute of an element. An attribute gets no Attr node unless a script is given it.
struct Item {
  bool operator==(const Item&) const = default;

  dom::Element* element() const { return attribute == nullptr ? node->as_element() : nullptr; }
  std::string text() const;  // Its "string-value".
  std::string_view local_name() const;
  std::string_view namespace_uri() const;
  std::string qualified_name() const;

  dom::Node* node;
  const dom::Attribute* attribute = nullptr;
};

using NodeSet = std::vector<Item>;  // In document order, with no repeats.
using Value = std::variant<NodeSet, bool, double, std::string>;

bool to_boolean(const Value& value);
double to_number(const Value& value);
std::string to_string(const Value& value);

// Nothing converts to a node-set, so any other value is a TypeError.
NodeSet to_nodes(Value value);

}  // namespace bulkhead::web::xpath
