#include "renderer-process/style/cascade/active_rules.h"

#include "common/text.h"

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
  explicit RuleCollector(Size viewport) : viewport_(viewport) {}

  void add(const Rules& rules, const StyleSheet& sheet, LayerTree::Index layer) {
    for (const RuleRef& rule : rules) {
      add(rule, sheet, layer);
    }
  }

  ActiveRules finish() {
    const std::vector<LayerRank> ranks = layers_.ranks();
    for (ActiveRule& rule : active_.style_rules) {
      rule.layer = ranks[rule.layer];
    }
    active_.style_rules.shrink_to_fit();
    return std::move(active_);
  }

 private:
  void add(const RuleRef& rule, const StyleSheet& sheet, LayerTree::Index layer) {
    switch (rule->kind()) {
      case Rule::Kind::style:
      case Rule::Kind::nested_declarations:
        active_.style_rules.push_back({rule, layer});
        return add(rule->children(), sheet, layer);
      case Rule::Kind::media:
      case Rule::Kind::supports:
        if (rule->condition_holds(viewport_)) add(rule->children(), sheet, layer);
        return;
      case Rule::Kind::layer_block:
        return add(rule->children(), sheet, layers_.enter(layer, spelling_of(rule->prelude())));
      case Rule::Kind::layer_statement:
        for (const std::vector<Token> names = rule->prelude(); const Tokens name : split_at(names, ',')) {
          layers_.enter(layer, spelling_of(name));
        }
        return;
      case Rule::Kind::import:
        return add_import(rule, sheet, layer);
      case Rule::Kind::keyframes:
        active_.keyframes[rule->keyframes_name()] = rule;
        return;
      case Rule::Kind::font_face:
        return active_.font_faces.push_back(rule);
      default:
        return;
    }
  }

  void add_import(const RuleRef& rule, const StyleSheet& sheet, LayerTree::Index layer) {
    if (!rule->condition_holds(viewport_)) return;
    if (const auto name = ImportPrelude::parse(rule->prelude())->layer) layer = layers_.enter(layer, *name);
    const auto import = std::ranges::find(sheet.imports, rule, &StyleSheet::Import::rule);
    if (import != sheet.imports.end()) add(import->sheet->rules(), *import->sheet, layer);
  }

  Size viewport_;
  LayerTree layers_;
  ActiveRules active_;  // Until finish(), each `layer` is an index into `layers_`.
};

}  // namespace

ActiveRules ActiveRules::of(std::span<const StyleSheet* const> sheets, Size viewport) {
  RuleCollector collector(viewport);
  for (const StyleSheet* sheet : sheets) {
    collector.add(sheet->rules(), *sheet, LayerTree::kRoot);
  }
  return collector.finish();
}

}  // namespace bulkhead::style
