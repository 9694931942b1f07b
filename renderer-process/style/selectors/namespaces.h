// What a sheet's @namespace rules declare: https://drafts.csswg.org/css-namespaces/
#pragma once

#include <map>
#include <string>

namespace bulkhead::style {

// The URI of each prefix. The default namespace has the empty prefix.
using Namespaces = std::map<std::string, std::string, std::less<>>;

}  // namespace bulkhead::style
