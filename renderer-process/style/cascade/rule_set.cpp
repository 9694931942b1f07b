#include "renderer-process/style/cascade/rule_set.h"

#include <algorithm>
#include <numeric>

namespace bulkhead::style {

extern const std::string_view kDefaultStyleCss;
extern const std::string_view kQuirksStyleCss;

namespace {

using RuleSpan = std::span<const ActiveRule>;

void add_subjects(RuleSpan rules, RuleSetChange& change) {
  for (const ActiveRule& active : rules) {
    for (const ComplexSelector selector : active.rule->selectors()) {
      if (selector.pseudo() == Pseudo::other) continue;
      const Key key = key_of(selector.subject());
      change.affects_any_element |= key == kAnyElement;
      change.subject_keys.add(KeyFilter::fingerprint_of(key));
    }
  }
}

}  // namespace

RuleSetChange RuleSet::update(std::span<const StyleSheet* const> sheets, Size viewport) {
  RuleSetChange change;
  if (viewport != rules_.viewport || !follow_insertions(sheets, change))
    replace(ActiveRules::of(sheets, viewport), change);
  return change;
}

// False if more has changed than that. It may have followed some insertions even so.
bool RuleSet::follow_insertions(std::span<const StyleSheet* const> sheets, RuleSetChange& change) {
  if (!std::ranges::equal(sheets, rules_.extents, {}, &StyleSheet::revision, &SheetExtent::revision))
    return false;
  for (std::size_t at = 0; at < sheets.size(); ++at) {
    for (const auto& [index, rule] : sheets[at]->insertions().subspan(rules_.extents[at].insertion_count)) {
      const auto added = ActiveRules::of_plain_rule(rule, *sheets[at], rules_.viewport);
      if (!added) return false;
      insert(at, index, *added);
      add_subjects(*added, change);
      change.adds_rules |= !added->empty();
    }
  }
  return true;
}

void RuleSet::insert(std::size_t sheet, std::size_t index, RuleSpan added) {
  SheetExtent& extent = rules_.extents[sheet];
  const auto next = extent.sizes.begin() + static_cast<std::ptrdiff_t>(index);
  const auto position = static_cast<RulePosition>(extent.end - std::reduce(next, extent.sizes.end()));
  extent.sizes.insert(next, static_cast<std::uint32_t>(added.size()));
  ++extent.insertion_count;
  for (SheetExtent& later : std::span(rules_.extents).subspan(sheet)) {
    later.end += added.size();
  }
  rules_.style_rules.insert(rules_.style_rules.begin() + position, added.begin(), added.end());
  if (index_) index_->insert(position, added);
  if (invalidation_map_) invalidation_map_->add(added);
}

void RuleSet::replace(ActiveRules rules, RuleSetChange& change) {
  ++full_updates_;
  // Whatever lies between the common beginning and the common end counts as changed.
  RuleSpan removed = rules_.style_rules;
  RuleSpan added = rules.style_rules;
  const auto position =
      static_cast<RulePosition>(std::ranges::mismatch(removed, added).in1 - removed.begin());
  removed = removed.subspan(position);
  added = added.subspan(position);
  const auto common_end = static_cast<std::size_t>(
      std::mismatch(removed.rbegin(), removed.rend(), added.rbegin(), added.rend()).first - removed.rbegin());
  removed = removed.first(removed.size() - common_end);
  added = added.first(added.size() - common_end);

  change.adds_rules |= !added.empty();
  change.removes_rules = !removed.empty();
  change.changes_property_rules = rules.property_rules != rules_.property_rules;
  change.affects_any_element |= change.changes_property_rules || rules.keyframes != rules_.keyframes;
  add_subjects(removed, change);
  add_subjects(added, change);
  if (change.removes_rules || added.size() > rules_.style_rules.size()) {
    index_.reset();
    invalidation_map_.reset();
  }
  if (index_) index_->insert(position, added);
  if (invalidation_map_) invalidation_map_->add(added);
  rules_ = std::move(rules);
}

const Rule* RuleSet::keyframes_named(std::string_view name) const {
  const auto found = rules_.keyframes.find(name);
  return found == rules_.keyframes.end() ? nullptr : found->second.get();
}

const RuleIndex& RuleSet::index() const {
  if (!index_) index_.emplace(rules_.style_rules);
  return *index_;
}

const InvalidationMap& RuleSet::invalidation_map() const {
  if (!invalidation_map_) invalidation_map_.emplace(rules_.style_rules);
  return *invalidation_map_;
}

void RuleSet::prepare() const {
  index();
  invalidation_map();
  for (const ActiveRule& active : rules_.style_rules) {
    active.rule->declarations();
  }
}

void RuleSet::shed() {
  index_.reset();
  invalidation_map_.reset();
  for (const ActiveRule& active : rules_.style_rules) {
    active.rule->shed();
  }
}

std::size_t RuleSet::bytes() const {
  return rules_.style_rules.capacity() * sizeof(ActiveRule) + (index_ ? index_->bytes() : 0) +
         (invalidation_map_ ? invalidation_map_->bytes() : 0);
}

const RuleSet& default_rules(bool is_in_quirks_mode) {
  // They are never destroyed, since the table of names may go first.
  static const auto* const by_mode = [] {
    const StyleSheet standard(SharedSheet::get(std::string(kDefaultStyleCss), {}));
    const StyleSheet quirks(SharedSheet::get(std::string(kQuirksStyleCss), {}));
    auto* sets = new std::array<RuleSet, 2>;
    (*sets)[0].update(std::array{&standard}, {});
    (*sets)[1].update(std::array{&standard, &quirks}, {});
    for (const RuleSet& set : *sets) {
      set.prepare();
    }
    return sets;
  }();
  return (*by_mode)[is_in_quirks_mode ? 1 : 0];
}

}  // namespace bulkhead::style
