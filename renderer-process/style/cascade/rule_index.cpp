#include "renderer-process/style/cascade/rule_index.h"

namespace bulkhead::style {

RuleIndex::RuleIndex(std::span<const ActiveRule> rules) {
  insert(0, rules);
  entries_.shrink_to_fit();
}

RuleIndex::AncestorKeys RuleIndex::ancestor_keys_of(ComplexSelector selector) {
  AncestorKeys keys{};
  for (Compound compound = selector.subject(); !compound.is_last();) {
    const bool is_ancestor = !is_sibling_combinator(compound.combinator());
    compound = compound.next();
    const Key key = is_ancestor ? key_of(compound) : kAnyElement;
    // The nearest and the farthest. The farthest tends to name a component or a theme, and so to be rare.
    if (key != kAnyElement) keys[keys[0] == 0 ? 0 : 1] = KeyFilter::fingerprint_of(key);
  }
  return keys;
}

void RuleIndex::insert(RulePosition position, std::span<const ActiveRule> rules) {
  const auto count = static_cast<RulePosition>(rules.size());
  if (position < rule_count_) {
    entries_.change_each([&](Entry& entry) {
      if (entry.position >= position) entry.position += count;
    });
  }
  rule_count_ += count;
  for (const ActiveRule& active : rules) {
    for (const ComplexSelector selector : active.rule->selectors()) {
      if (selector.pseudo() != Pseudo::other)
        entries_.add(key_of(selector.subject()), {selector, position, ancestor_keys_of(selector)});
    }
    ++position;
  }
}

void RuleIndex::match(dom::Element& element, SelectorMatcher& matcher, const KeyFilter* ancestors,
                      std::vector<MatchedRule>& matched) const {
  const auto try_entry = [&](const Entry& entry) {
    for (const KeyFilter::Fingerprint key : entry.ancestor_keys) {
      if (key != 0 && ancestors != nullptr && !ancestors->may_have(key)) return;
    }
    if (matcher.matches(entry.selector, element))
      matched.push_back({entry.position, entry.selector.specificity(), entry.selector.pseudo()});
  };
  for_each_key(element, [&](Key key) { entries_.for_each_with(key, try_entry); });
  entries_.for_each_with(kAnyElement, try_entry);
}

}  // namespace bulkhead::style
