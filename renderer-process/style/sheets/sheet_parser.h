// From a style sheet's text to its rules: https://drafts.csswg.org/css-syntax/#parse-stylesheet
#pragma once

#include <string>
#include <vector>

#include "renderer-process/style/selectors/namespaces.h"
#include "renderer-process/style/sheets/rule.h"

namespace bulkhead::style {

// What the meaning of a rule depends on, from the rules around it.
struct Enclosure {
  static Enclosure of_sheet(const Rules& rules);
  Enclosure within(const Rule& rule) const;

  Namespaces namespaces;
  std::string selector;  // Of the nearest style rule, with `&` replaced. Empty if there is none.
  std::size_t depth = 0;
  bool is_keyframes = false;
};

// Whatever is invalid or not supported is skipped. The text must be shorter than 4 GiB.
Rules parse_rules(const Ref<const SheetSource>& source);

inline Rules parse_rules(std::string css, SheetContext context = {}) {
  return parse_rules(make_ref<SheetSource>(std::move(css), std::move(context)));
}

// Null unless the text is one valid rule. The caller decides whether an @import or @namespace is in its
// place.
RuleRef parse_rule(std::string css, SheetContext context, const Enclosure& enclosure);

// A copy of the rule with other selectors, or another condition or name. Null if that is invalid.
RuleRef with_prelude(const Rule& rule, std::string_view prelude, const Enclosure& enclosure);

// Puts "& " before each nested selector that implies it: https://drafts.csswg.org/css-nesting/#syntax
std::vector<Token> with_explicit_parent(Tokens selectors);

}  // namespace bulkhead::style
