// What matching leaves behind, so that a later change to the tree restyles only what it could affect.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "renderer-process/dom/element.h"

namespace bulkhead::style {

struct SimpleSelector;

// What the selectors that were tried have looked at on one element. A shadow host's notes about its children
// cover those of its shadow root too.
struct MatchNotes {
  static constexpr std::uint8_t kAllSiblings = 255;

  // When a child comes or goes, this many of the children after it, and before it, may match differently.
  std::uint8_t later_children_affected = 0;
  std::uint8_t earlier_children_affected = 0;
  bool first_or_last_of_type_was_tested : 1 = false;  // On a child.
  bool has_looked_at_later_children : 1 = false;      // A child's :has(), by a sibling combinator.

  bool position_was_tested : 1 = false;  // Its own, among its siblings.
  bool emptiness_was_tested : 1 = false;
  bool was_empty : 1 = false;
  bool is_has_anchor : 1 = false;
};

struct HasResult {
  const SimpleSelector* selector;
  bool matched;
};

struct MatchRecord {
  MatchNotes& (*notes_of)(dom::Element&);

  // Each :has() that has been tested on an element. Matching trusts these, so their owner must keep them
  // true.
  std::unordered_map<dom::Element*, std::vector<HasResult>> has_results;
};

}  // namespace bulkhead::style
