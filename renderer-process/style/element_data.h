// What rendering keeps for one element. The element owns it; only the main thread touches it.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "renderer-process/dom/element.h"
#include "renderer-process/style/animation/keyframes.h"
#include "renderer-process/style/properties/declaration_block.h"
#include "renderer-process/style/selectors/match_notes.h"
#include "renderer-process/style/selectors/pseudo_element.h"

namespace bulkhead::style {

// The transitions and animations of an element, or of one of its pseudo-elements.
struct AnimatedPart {
  StyleRef base_style;                // From the cascade, without the animations.
  std::vector<Animation> animations;  // Later ones go on top.

  // In order of id. While the part is displayed, each is also among `animations`.
  std::vector<ScriptAnimation> by_scripts;
  bool script_keyframes_changed = false;
};

// The `style` attribute, parsed. Only an element whose `style` object a script has used has one.
struct InlineStyle {
  DeclarationBlock declarations;
  dom::Name text;  // The attribute's value when it last agreed with the declarations.
};

class ElementData final : public dom::RenderingData {
 public:
  static ElementData* find(const dom::Element& element) {
    return static_cast<ElementData*>(element.rendering.get());
  }
  static ElementData& of(dom::Element& element);
  static std::size_t bytes_in_process();

  ElementData();
  ~ElementData() override;

  // With its animations applied. Null if the part is not displayed, or is inside what is not.
  const StyleRef& style(Pseudo pseudo) const {
    return pseudo == Pseudo::none ? style_ : pseudo_element_style(pseudo);
  }
  void set_style(Pseudo pseudo, StyleRef style);

  const StyleRef& base_style(Pseudo pseudo) const;
  std::span<const Animation> animations(Pseudo pseudo) const;
  AnimatedPart* animated_part_if_any(Pseudo pseudo) const;
  AnimatedPart& animated_part(Pseudo pseudo);
  void drop_animated_part(Pseudo pseudo);

  InlineStyle* inline_style_if_any() const { return rare_ ? rare_->inline_style.get() : nullptr; }
  InlineStyle& inline_style();

  // For the layers above: the element's image, and its box.
  std::unique_ptr<dom::RenderingData>& resource() { return rare().resource; }
  dom::RenderingData* resource_if_any() const { return rare_ ? rare_->resource.get() : nullptr; }
  std::unique_ptr<dom::RenderingData> layout;

  // What is out of date. StyleInvalidator sets these marks, and StyleEngine::update() clears them.
  bool has_style_marks() const;
  void clear_style_marks();
  bool needs_style : 1 = true;
  bool needs_animating : 1 = false;
  bool children_need_style : 1 = false;
  bool keyed_descendants_need_style : 1 = false;  // The invalidator has the keys.
  bool subtree_needs_style : 1 = false;           // All its descendants.
  bool position_changed : 1 = false;              // See Change::position.
  bool later_positions_changed : 1 = false;       // Those of all its later siblings too.
  bool descendant_needs_style : 1 = false;        // A descendant has one of these marks.

  bool child_inherits_explicitly : 1 = false;  // Any change to its own style may then affect its children.

  bool needs_layout : 1 = true;  // Its own style or its children have changed.
  bool descendant_needs_layout : 1 = false;

  MatchNotes notes;

 private:
  // What most elements never need.
  struct RareData {
    std::array<StyleRef, kStyledParts.size() - 1> pseudo_element_styles;
    std::unique_ptr<std::array<StyleRef, index_of(Pseudo::other) - kStyledParts.size()>>
        rarer_styles;  // From `backdrop` on.
    std::array<std::unique_ptr<AnimatedPart>, kStyledParts.size()> animated_parts;
    std::unique_ptr<InlineStyle> inline_style;
    std::unique_ptr<dom::RenderingData> resource;
  };

  RareData& rare();
  const StyleRef& pseudo_element_style(Pseudo pseudo) const;

  StyleRef style_;
  std::unique_ptr<RareData> rare_;
};

// Null unless the element is displayed.
inline const ComputedStyle* style_of(const dom::Element& element) {
  const ElementData* data = ElementData::find(element);
  return data == nullptr ? nullptr : data->style(Pseudo::none).get();
}

DeclarationBlock& inline_style_of(dom::Element& element);

// Writes the attribute, after a change to inline_style_of().
void save_inline_style(dom::Element& element);

// Sets `needs_layout` on the element, and `descendant_needs_layout` on its ancestors.
void mark_for_layout(dom::Element& element);

}  // namespace bulkhead::style
