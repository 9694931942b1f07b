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

struct Cascade {
  ComputedStyle compute(const Surroundings& surroundings) const;

  // Each from the weakest to the strongest.
  std::vector<const DeclarationBlock*> browser_blocks;
  std::vector<const DeclarationBlock*> author_blocks;

  const ComputedStyle* parent = nullptr;  // Null for the root.
  bool is_flex_or_grid_item = false;
};

}  // namespace bulkhead::style
