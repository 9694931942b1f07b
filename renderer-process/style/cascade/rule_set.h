// The rules in force from one origin, the browser or the page, with the tables that are made from them on
// first use. For the main thread.
#pragma once

#include <optional>
#include <string_view>

#include "renderer-process/style/cascade/invalidation_map.h"
#include "renderer-process/style/cascade/rule_index.h"

namespace bulkhead::style {

// How one set of rules differs from the one before.
struct RuleSetChange {
  bool is_empty() const { return !adds_rules && !removes_rules && !affects_any_element; }

  bool adds_rules = false;
  bool removes_rules = false;
  bool changes_property_rules = false;

  // Only an element with one of these keys can match a rule that came or went, unless any element can.
  KeyFilter subject_keys;
  bool affects_any_element = false;
};

class RuleSet {
 public:
  // Rules that are only added, as CSS-in-JS libraries add them, are put into the existing tables, and the
  // other rules are not looked at.
  RuleSetChange update(std::span<const StyleSheet* const> sheets, Size viewport);

  const ActiveRule& rule_at(RulePosition position) const { return rules_.style_rules[position]; }
  const Rule* keyframes_named(std::string_view name) const;
  std::span<const RuleRef> font_faces() const { return rules_.font_faces; }
  std::span<const RuleRef> property_rules() const { return rules_.property_rules; }
  std::span<const ContainerQuery> container_queries() const { return rules_.container_queries; }

  // How many times all the rules have been gone through.
  std::uint64_t full_updates() const { return full_updates_; }

  const RuleIndex& index() const;
  const InvalidationMap& invalidation_map() const;

  // Builds everything that is otherwise left until first use.
  void prepare() const;

  // Frees the tables, and the rules' parsed declarations.
  void shed();

  // Without the rules themselves, which documents share.
  std::size_t bytes() const;

 private:
  bool follow_insertions(std::span<const StyleSheet* const> sheets, RuleSetChange& change);
  void insert(std::size_t sheet, std::size_t index, std::span<const ActiveRule> added);
  void replace(ActiveRules rules, RuleSetChange& change);

  ActiveRules rules_;
  std::uint64_t full_updates_ = 0;
  mutable std::optional<RuleIndex> index_;
  mutable std::optional<InvalidationMap> invalidation_map_;
};

// The browser's own rules, from default_style.css and, for a page without a doctype, quirks_style.css.
const RuleSet& default_rules(bool is_in_quirks_mode);

}  // namespace bulkhead::style
