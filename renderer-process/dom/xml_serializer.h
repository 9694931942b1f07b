// A tree as XML, with the namespace declarations that it needs:
// https://w3c.github.io/DOM-Parsing/#xml-serialization
#pragma once

#include <string>

#include "renderer-process/dom/node.h"

namespace bulkhead::dom {

std::string inner_xml(Node& node);
std::string outer_xml(Node& node);

}  // namespace bulkhead::dom
