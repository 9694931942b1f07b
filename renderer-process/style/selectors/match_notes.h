// What the selectors that were tried have looked at on one element, and so which changes to it matter.
#pragma once

namespace bulkhead::style {

struct MatchNotes {
  bool state_was_tested = false;
  bool emptiness_was_tested = false;
  bool order_of_children_was_tested = false;
  bool descendants_were_tested = false;
};

}  // namespace bulkhead::style
