// Builds an element's box from the element and its style, and brings a box up to date after a change, redoing
// as little around it as it can. https://drafts.csswg.org/css-display/#box-generation. It belongs to the main
// thread.
#pragma once

#include <vector>

#include "renderer-process/layout/tree/generated_content.h"
#include "renderer-process/layout/tree/graphics_root.h"
#include "renderer-process/layout/tree/resources.h"

namespace bulkhead::layout {

// What a change to a box means for its parent, from the least to the most.
enum class Damage { none, layout, children };

// The box that the element owns, if any. It may be stale, and it may be in no tree.
inline Box* owned_box(const dom::Element& element) {
  const style::ElementData* data = style::ElementData::find(element);
  return data == nullptr ? nullptr : static_cast<Box*>(data->layout.get());
}

// Whether its box is a child of the viewport's, after the root element's, and so escapes all that is around
// the element: https://drafts.csswg.org/css-position-4/#top-styling
bool is_lifted_to_top_layer(const dom::Element& element);

class BoxBuilder {
 public:
  BoxBuilder(Resources& resources, const GeneratedContent& generated)
      : resources_(resources), generated_(generated) {}

  // For the box of a displayed element.
  Damage update(Box& box);

  // The box of a displayed element, up to date, for a new parent. `ordinal` is its number in a list.
  BoxRef take_box(dom::Element& element, int ordinal);

 private:
  Damage update_children(Box& box);
  void build(Box& box);
  void gather_islands(GraphicsRoot& root, std::vector<BoxRef>& children);
  void gather_children(Box& box, dom::Element& element, std::vector<BoxRef>& children);
  void add_pseudo_box(dom::Element& element, style::Pseudo pseudo, std::vector<BoxRef>& children) const;

  Resources& resources_;
  const GeneratedContent& generated_;
};

}  // namespace bulkhead::layout
