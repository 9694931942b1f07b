// From the declarations that apply to an element to its computed style:
// https://drafts.csswg.org/css-cascade/#value-stages
#pragma once

#include <vector>

#include "renderer-process/style/properties/declaration_block.h"

namespace bulkhead::style {

// What a whole document's values are relative to.
struct Surroundings {
  Size viewport;
  float root_font_size = kMediumFontSize;
  Url base_url;
};

// Each list runs from the weakest to the strongest. They differ because importance reverses the order of
// layers.
struct RankedBlocks {
  std::vector<const DeclarationBlock*> normal;
  std::vector<const DeclarationBlock*> important;

  auto operator<=>(const RankedBlocks&) const = default;
};

struct Cascade {
  ComputedStyle compute(const Surroundings& surroundings) const;

  RankedBlocks browser_blocks;
  RankedBlocks author_blocks;

  const ComputedStyle* parent = nullptr;  // Null for the root.
  bool is_flex_or_grid_item = false;
};

}  // namespace bulkhead::style
