// The rules that are in force, once conditions, imports and layers have been worked out:
// https://drafts.csswg.org/css-cascade/#filtering
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "renderer-process/style/sheets/preludes.h"
#include "renderer-process/style/sheets/style_sheet.h"

namespace bulkhead::style {

// A layer with a higher rank beats one with a lower.
using LayerRank = std::uint32_t;
inline constexpr LayerRank kUnlayered = UINT32_MAX;

// The condition of an @container rule, which unlike the others depends on the element.
struct ContainerQuery {
  using Number = std::uint32_t;  // One more than its index in ActiveRules.
  static constexpr Number kNone = 0;

  ContainerPrelude prelude;
  bool needs_height;
  Number outer;  // That of the @container rule around it.
};

struct ActiveRule {
  bool operator==(const ActiveRule&) const = default;

  RuleRef rule;
  LayerRank layer;
  ContainerQuery::Number container = ContainerQuery::kNone;
};

// Which of the style rules came from one sheet, and the state that the sheet was in.
struct SheetExtent {
  StyleSheet::Revision revision;
  std::size_t insertion_count;
  std::size_t end;  // In ActiveRules::style_rules.
  std::vector<std::uint32_t>
      sizes;  // How many came from each top-level rule, if a script has edited the sheet.
};

struct ActiveRules {
  static ActiveRules of(std::span<const StyleSheet* const> sheets, Size viewport);

  // Those of one top-level rule. Nothing if it does more than add style rules: if it names a layer, say.
  static std::optional<std::vector<ActiveRule>> of_plain_rule(const RuleRef& rule, const StyleSheet& sheet,
                                                              Size viewport);

  std::vector<ActiveRule> style_rules;  // In order of appearance.
  std::map<std::string, RuleRef, std::less<>> keyframes;
  Rules font_faces;
  Rules property_rules;
  std::vector<ContainerQuery> container_queries;
  std::vector<SheetExtent> extents;
  Size viewport;
};

}  // namespace bulkhead::style
