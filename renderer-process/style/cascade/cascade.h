// From the declarations that apply to an element to its computed style:
// https://drafts.csswg.org/css-cascade/#value-stages
#pragma once

#include <vector>

#include "renderer-process/style/cascade/active_rules.h"
#include "renderer-process/style/properties/declaration_block.h"
#include "renderer-process/style/properties/registered_properties.h"

namespace bulkhead::style {

// What a whole document's values are relative to.
struct Surroundings {
  Size viewport;
  float root_font_size = kMediumFontSize;
  Url base_url;
  std::shared_ptr<const text::FontCollection> web_fonts;
  PropertyRegistry registered_properties;
};

struct LayeredBlock {
  const DeclarationBlock* declarations;
  LayerRank layer;
};

struct Cascade {
  ComputedStyle compute(const Surroundings& surroundings) const;

  // Logical properties are mapped for text that runs in `direction`.
  ComputedStyle compute(const Surroundings& surroundings, Direction direction) const;

  // From the weakest to the strongest. Importance reverses the order of origins and of layers.
  std::vector<LayeredBlock> browser_blocks;
  const DeclarationBlock* presentational_hints = nullptr;
  std::vector<LayeredBlock> author_blocks;
  const DeclarationBlock* inline_style = nullptr;
  const DeclarationBlock* keyframe = nullptr;

  // From other trees than the element's own, each list from the innermost tree outwards. An outer tree beats
  // an inner one, unless both are important: https://drafts.csswg.org/css-cascade/#cascade-context
  std::vector<std::vector<LayeredBlock>> inner_contexts;  // :host and ::slotted().
  std::vector<std::vector<LayeredBlock>> outer_contexts;  // ::part().

  const ComputedStyle* parent = nullptr;  // Null for the root.
  bool is_flex_or_grid_item = false;
  std::optional<Size> container;  // What the `cq` units measure.
};

}  // namespace bulkhead::style
