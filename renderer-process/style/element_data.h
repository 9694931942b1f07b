// What rendering keeps for one element. The element owns it; only the main thread touches it.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "renderer-process/dom/element.h"
#include "renderer-process/style/animation/animation.h"
#include "renderer-process/style/properties/declaration_block.h"
#include "renderer-process/style/selectors/selector.h"

namespace bulkhead::style {

// The element itself, or one of its pseudo-elements.
struct StyledPart {
  StyleRef base;   // From the cascade.
  StyleRef style;  // With its animations applied. None if it is not displayed, or is inside what is not.
  std::vector<Animation> animations;
};

struct ElementData final : dom::RenderingData {
  static ElementData* find(const dom::Element& element) {
    return static_cast<ElementData*>(element.rendering.get());
  }
  static ElementData& of(dom::Element& element);

  StyledPart& part(Pseudo pseudo) { return parts[static_cast<std::size_t>(pseudo)]; }

  std::array<StyledPart, kStyledParts.size()> parts;

  // What is out of date. A flag that concerns descendants is set on all their ancestors.
  bool needs_style = true;
  bool subtree_needs_style = false;
  bool needs_animating = false;
  bool descendant_needs_style = false;
  bool needs_layout = true;

  // What the selectors that were tried have looked at, and so which changes matter.
  bool state_was_tested = false;
  bool emptiness_was_tested = false;
  bool order_of_children_was_tested = false;
  bool descendants_were_tested = false;

  // The `style` attribute, parsed, and the text that it was parsed from.
  std::unique_ptr<DeclarationBlock> inline_style;
  std::string inline_text;

  // For the layers above.
  std::unique_ptr<dom::RenderingData> layout;
  std::unique_ptr<dom::RenderingData> resource;  // Its image or its style sheet.
};

// Null unless the element is displayed.
const ComputedStyle* style_of(const dom::Element& element);

DeclarationBlock& inline_style_of(dom::Element& element);

// Writes the attribute, after a change to inline_style_of().
void save_inline_style(dom::Element& element);

void mark_for_layout(dom::Element& element);

}  // namespace bulkhead::style
