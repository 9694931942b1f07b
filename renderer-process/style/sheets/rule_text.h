// Rules as scripts read them: https://drafts.csswg.org/cssom/#serialize-a-css-rule
#pragma once

#include <string>

#include "renderer-process/style/sheets/sheet_parser.h"

namespace bulkhead::style {

// The selectors, the condition or the name.
std::string prelude_text(const Rule& rule, const Enclosure& enclosure = {});

std::string rule_text(const Rule& rule, const Enclosure& enclosure = {});

}  // namespace bulkhead::style
