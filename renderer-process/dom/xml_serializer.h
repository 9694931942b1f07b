// A tree as XML, with the namespace declarations that it needs:
// https://w3c.github.io/DOM-Parsing/#xml-serialization
#pragma once

#include <string>
#include <string_view>

#include "renderer-process/dom/node.h"

namespace bulkhead::dom {

std::string inner_xml(Node& node);
std::string outer_xml(Node& node);

// An attribute as it stands in a start tag, with the space before it.
std::string xml_attribute(std::string_view name, std::string_view value);

}  // namespace bulkhead::dom
