#include "renderer-process/style/cascade/rule_index.h"

#include <algorithm>

namespace bulkhead::style {
namespace {

using Kind = SimpleSelector::Kind;

bool is_host_test(const SimpleSelector& simple) {
  return simple.kind == Kind::host || simple.kind == Kind::host_context;
}

Subject subject_of(Compound compound) {
  if (compound.combinator() == Combinator::originating)
    return compound.parts().front().kind == Kind::part ? Subject::part : Subject::slotted;
  return std::ranges::any_of(compound.parts(), is_host_test) ? Subject::host : Subject::member;
}

// As ":is(:host, .a)" does, which may also match an ordinary element.
bool mentions_host(const SimpleSelector& simple) {
  return is_host_test(simple) || ((simple.kind == Kind::is || simple.kind == Kind::where) &&
                                  std::ranges::any_of(simple.arguments->selectors.parts(), mentions_host));
}

}  // namespace

RuleIndex::RuleIndex(std::span<const ActiveRule> rules) {
  insert(0, rules);
  for (KeyTable<Entry>& table : entries_) {
    table.shrink_to_fit();
  }
}

std::size_t RuleIndex::bytes() const {
  std::size_t sum = 0;
  for (const KeyTable<Entry>& table : entries_) {
    sum += table.bytes();
  }
  return sum;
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
  for (KeyTable<Entry>& table : entries_) {
    if (position == rule_count_) break;
    table.change_each([&](Entry& entry) {
      if (entry.position >= position) entry.position += count;
    });
  }
  rule_count_ += count;
  for (const ActiveRule& active : rules) {
    for (const ComplexSelector selector : active.rule->selectors()) {
      if (selector.pseudo() == Pseudo::other) continue;
      const Compound compound = selector.subject();
      const Entry entry{selector, position, ancestor_keys_of(selector)};
      const Subject subject = subject_of(compound);
      entries_[static_cast<std::size_t>(subject)].add(key_of(compound), entry);
      if (subject == Subject::member && compound.is_last() &&
          std::ranges::any_of(compound.parts(), mentions_host))
        entries_[static_cast<std::size_t>(Subject::host)].add(kAnyElement, entry);
    }
    ++position;
  }
}

void RuleIndex::match(dom::Element& element, Subject subject, SelectorMatcher& matcher,
                      const KeyFilter* ancestors, std::vector<MatchedRule>& matched) const {
  const KeyTable<Entry>& table = entries_[static_cast<std::size_t>(subject)];
  const auto try_entry = [&](const Entry& entry) {
    for (const KeyFilter::Fingerprint key : entry.ancestor_keys) {
      if (key != 0 && ancestors != nullptr && !ancestors->may_have(key)) return;
    }
    if (entry.selector.pseudo() == Pseudo::backdrop && !element.is_in_top_layer()) return;
    if (matcher.matches(entry.selector, element))
      matched.push_back({entry.position, entry.selector.specificity(), entry.selector.pseudo()});
  };
  for_each_key(element, [&](Key key) { table.for_each_with(key, try_entry); });
  table.for_each_with(kAnyElement, try_entry);
}

}  // namespace bulkhead::style
