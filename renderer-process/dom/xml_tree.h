// XML source, parsed by Expat into the same list as HTML is. Any thread.
// CDATA sections become text, processing instructions are dropped, and no external entity is read.
#pragma once

#include <string_view>

#include "common/result.h"
#include "renderer-process/dom/gumbo_tree.h"

namespace bulkhead::dom {

// `source` is valid UTF-8. An error names its line and column.
Result<std::vector<ParsedNode>> parse_xml(std::string_view source);

}  // namespace bulkhead::dom
