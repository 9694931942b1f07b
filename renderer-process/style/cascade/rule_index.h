// Style rules, filed by a key that their subject must have, so that an element is tested against few of them.
// For the main thread.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "renderer-process/style/cascade/active_rules.h"
#include "renderer-process/style/cascade/key_table.h"
#include "renderer-process/style/selectors/selector_matcher.h"

namespace bulkhead::style {

using RulePosition = std::uint32_t;  // In ActiveRules::style_rules.

struct MatchedRule {
  RulePosition position;
  Specificity specificity;
  Pseudo pseudo;
};

// What a selector's subject is to the tree that the selector's sheet is in.
enum class Subject : std::uint8_t { member, host, slotted, part };

class RuleIndex {
 public:
  // The rules must outlive the index.
  explicit RuleIndex(std::span<const ActiveRule> rules);

  // The rules that were at `position` and beyond move up.
  void insert(RulePosition position, std::span<const ActiveRule> rules);

  // Appends to `matched`, in no order. `ancestors` has the keys of the element's ancestors, and may be null.
  void match(dom::Element& element, Subject subject, SelectorMatcher& matcher, const KeyFilter* ancestors,
             std::vector<MatchedRule>& matched) const;

  bool has_rules_for(Subject subject) const { return !entries_[static_cast<std::size_t>(subject)].empty(); }
  std::size_t bytes() const;

 private:
  using AncestorKeys = std::array<KeyFilter::Fingerprint, 2>;

  struct Entry {
    ComplexSelector selector;
    RulePosition position;
    AncestorKeys ancestor_keys;  // Some that the selector requires of ancestors, or zeros.
  };

  static AncestorKeys ancestor_keys_of(ComplexSelector selector);

  std::array<KeyTable<Entry>, 4> entries_;  // By Subject.
  RulePosition rule_count_ = 0;
};

}  // namespace bulkhead::style
