#include "renderer-process/style/cascade/active_rules.h"

#include "common/text.h"
#include "renderer-process/style/sheets/conditions.h"

namespace bulkhead::style {
namespace {

// https://drafts.csswg.org/css-cascade-5/#layer-ordering
class LayerTree {
 public:
  using Index = std::uint32_t;
  static constexpr Index kRoot = 0;

  // `name` may have several steps, as "a.b" has. An empty one makes an anonymous layer.
  Index enter(Index outer, const std::string& name) {
    if (name.empty()) return add(outer);
    for (const std::string_view step : split(name, ".")) {
      const auto [named, is_new] = by_name_.try_emplace({outer, std::string(step)});
      if (is_new) named->second = add(outer);
      outer = named->second;
    }
    return outer;
  }

  // A layer ranks above those inside it, and above those that were mentioned before it. A layer's index is
  // greater than its parent's, so two passes do it without recursion.
  std::vector<LayerRank> ranks() const {
    std::vector<LayerRank> sizes(parents_.size(), 1);
    for (std::size_t at = parents_.size(); at-- > 1;) {
      sizes[parents_[at]] += sizes[at];
    }
    std::vector<LayerRank> next_free(parents_.size());
    std::vector<LayerRank> ranks(parents_.size(), kUnlayered);
    for (std::size_t at = 1; at < parents_.size(); ++at) {
      next_free[at] = next_free[parents_[at]];
      next_free[parents_[at]] += sizes[at];
      ranks[at] = next_free[at] + sizes[at] - 1;
    }
    return ranks;
  }

 private:
  Index add(Index outer) {
    parents_.push_back(outer);
    return static_cast<Index>(parents_.size() - 1);
  }

  std::vector<Index> parents_{kRoot};
  std::map<std::pair<Index, std::string>, Index> by_name_;
};

class RuleCollector {
 public:
  // Where a rule is.
  struct Place {
    const StyleSheet* sheet;
    LayerTree::Index layer = LayerTree::kRoot;
    ContainerQuery::Number container = ContainerQuery::kNone;
  };

  explicit RuleCollector(Size viewport) { active_.viewport = viewport; }

  void add_sheet(const StyleSheet& sheet) {
    SheetExtent extent{sheet.revision(), sheet.insertions().size(), active_.style_rules.size()};
    for (const RuleRef& rule : sheet.rules()) {
      add(rule, {&sheet});
      if (sheet.is_edited())
        extent.sizes.push_back(static_cast<std::uint32_t>(active_.style_rules.size() - extent.end));
      extent.end = active_.style_rules.size();
    }
    active_.extents.push_back(std::move(extent));
  }

  void add(const RuleRef& rule, Place place) {
    switch (rule->kind()) {
      case Rule::Kind::style:
      case Rule::Kind::nested_declarations:
        active_.style_rules.push_back({rule, place.layer, place.container});
        return add_all(rule->children(), place);
      case Rule::Kind::media:
      case Rule::Kind::supports:
        if (rule->condition_holds(active_.viewport)) add_all(rule->children(), place);
        return;
      default:
        is_plain_ = false;
        return add_special(rule, place);
    }
  }

  bool is_plain() const { return is_plain_; }

  ActiveRules finish() {
    const std::vector<LayerRank> ranks = layers_.ranks();
    for (ActiveRule& rule : active_.style_rules) {
      rule.layer = ranks[rule.layer];
    }
    active_.style_rules.shrink_to_fit();
    return std::move(active_);
  }

 private:
  void add_all(const Rules& rules, Place place) {
    for (const RuleRef& rule : rules) {
      add(rule, place);
    }
  }

  void add_special(const RuleRef& rule, Place place) {
    switch (rule->kind()) {
      case Rule::Kind::container:
        return add_container(*rule, place);
      case Rule::Kind::layer_block:
        place.layer = layers_.enter(place.layer, spelling_of(rule->prelude()));
        return add_all(rule->children(), place);
      case Rule::Kind::layer_statement:
        for (const std::vector<Token> names = rule->prelude(); const Tokens name : split_at(names, ',')) {
          layers_.enter(place.layer, spelling_of(name));
        }
        return;
      case Rule::Kind::import:
        return add_import(rule, place);
      case Rule::Kind::keyframes:
        active_.keyframes[rule->name()] = rule;
        return;
      case Rule::Kind::font_face:
        return active_.font_faces.push_back(rule);
      case Rule::Kind::property:
        return active_.property_rules.push_back(rule);
      default:
        return;
    }
  }

  void add_container(const Rule& rule, Place place) {
    ContainerPrelude prelude = *ContainerPrelude::parse(rule.prelude());
    const bool needs_height = asks_for_height(prelude.condition);
    active_.container_queries.push_back({std::move(prelude), needs_height, place.container});
    place.container = static_cast<ContainerQuery::Number>(active_.container_queries.size());
    add_all(rule.children(), place);
  }

  void add_import(const RuleRef& rule, Place place) {
    if (!rule->condition_holds(active_.viewport)) return;
    if (const auto name = ImportPrelude::parse(rule->prelude())->layer)
      place.layer = layers_.enter(place.layer, *name);
    const std::vector<StyleSheet::Import>& imports = place.sheet->imports;
    const auto import = std::ranges::find(imports, rule, &StyleSheet::Import::rule);
    if (import != imports.end()) add_all(import->sheet->rules(), {import->sheet.get(), place.layer});
  }

  LayerTree layers_;
  ActiveRules active_;  // Until finish(), each `layer` is an index into `layers_`.
  bool is_plain_ = true;
};

}  // namespace

ActiveRules ActiveRules::of(std::span<const StyleSheet* const> sheets, Size viewport) {
  RuleCollector collector(viewport);
  for (const StyleSheet* sheet : sheets) {
    collector.add_sheet(*sheet);
  }
  return collector.finish();
}

std::optional<std::vector<ActiveRule>> ActiveRules::of_plain_rule(const RuleRef& rule,
                                                                  const StyleSheet& sheet, Size viewport) {
  RuleCollector collector(viewport);
  collector.add(rule, {&sheet});
  return collector.is_plain() ? std::optional(collector.finish().style_rules) : std::nullopt;
}

}  // namespace bulkhead::style
