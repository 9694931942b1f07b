// From a style sheet's text to its rules: https://drafts.csswg.org/css-syntax/#parse-stylesheet
#pragma once

#include "renderer-process/style/sheets/rule.h"

namespace bulkhead::style {

// Whatever is invalid or not supported is skipped. The text must be shorter than 4 GiB.
Rules parse_rules(const Ref<const SheetSource>& source);

inline Rules parse_rules(std::string css, SheetContext context = {}) {
  return parse_rules(make_ref<SheetSource>(std::move(css), std::move(context)));
}

}  // namespace bulkhead::style
