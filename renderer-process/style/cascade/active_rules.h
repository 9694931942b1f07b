// The rules that are in force, once conditions, imports and layers have been worked out:
// https://drafts.csswg.org/css-cascade/#filtering
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "renderer-process/style/sheets/style_sheet.h"

namespace bulkhead::style {

// A layer with a higher rank beats one with a lower.
using LayerRank = std::uint32_t;
inline constexpr LayerRank kUnlayered = UINT32_MAX;

struct ActiveRule {
  bool operator==(const ActiveRule&) const = default;

  RuleRef rule;
  LayerRank layer;
};

struct ActiveRules {
  static ActiveRules of(std::span<const StyleSheet* const> sheets, Size viewport);

  std::vector<ActiveRule> style_rules;  // In order of appearance.
  std::map<std::string, RuleRef, std::less<>> keyframes;
  Rules font_faces;
};

}  // namespace bulkhead::style
