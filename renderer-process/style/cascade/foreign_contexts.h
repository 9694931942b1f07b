// The other trees whose rules can reach an element, by :host, ::slotted() or ::part():
// https://drafts.csswg.org/css-scoping/#shadow-cascading. For the main thread.
#pragma once

#include <vector>

#include "renderer-process/style/cascade/rule_set.h"

namespace bulkhead::style {

struct ForeignContext {
  const RuleSet* rules;
  Subject subject;
  const dom::Element* host;  // These three are as in MatchContext.
  dom::Element* originating = nullptr;
  std::vector<dom::Name> part_names;
};

// Those that have any rules for such a subject, from the innermost tree outwards.
std::vector<ForeignContext> foreign_contexts_of(const dom::Element& element, const RuleSet& document_rules);

}  // namespace bulkhead::style
