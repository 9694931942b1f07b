#include "renderer-process/layout/tree/graphics_root.h"

#include "renderer-process/layout/formatting_contexts.h"
#include "renderer-process/layout/geometry.h"
#include "renderer-process/layout/tree/box_tree.h"

namespace bulkhead::layout {

std::optional<ShownArea> ShownArea::of(dom::Element& element) {
  if (const Box* own = box_of(element)) return ShownArea{own, own->bounds()};
  for (dom::Element* above = element.parent_element(); above != nullptr && !element.is_html();
       above = above->parent_element()) {
    GraphicsRoot* root = GraphicsRoot::of(*above);
    const Box* box = root == nullptr ? nullptr : box_of(*above);
    if (box == nullptr) continue;
    const std::optional<Rect> rect = root->bounds_of(element, *box);
    return rect ? std::optional(ShownArea{box, *rect}) : std::nullopt;
  }
  return std::nullopt;
}

Rect ShownArea::in_viewport() const {
  return to_viewport(*box).map(rect);
}

void lay_out_islands(Box& box, const Interior& interior) {
  const Rect content = Rect::at(interior.origin, {interior.width, interior.height.value_or(0)});
  for (Box* island : box.children()) {
    island->style = GraphicsRoot::of(box)->style_of_island(*island->element(), content);
    const Size size{island->style->width.px, island->style->height.px};
    lay_out(*island, {{size.width, size.height}, size.width, size.height});
  }
}

}  // namespace bulkhead::layout
