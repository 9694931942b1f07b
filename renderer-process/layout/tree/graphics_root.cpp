#include "renderer-process/layout/tree/graphics_root.h"

#include "renderer-process/layout/formatting_contexts.h"
#include "renderer-process/layout/tree/box_tree.h"

namespace bulkhead::layout {

std::optional<Rect> client_rect_in_graphics(dom::Element& element) {
  for (dom::Element* above = element.parent_element(); above != nullptr && !element.is_html();
       above = above->parent_element()) {
    GraphicsRoot* root = GraphicsRoot::of(*above);
    if (const Box* box = root == nullptr ? nullptr : box_of(*above))
      return root->client_rect_of(element, *box);
  }
  return std::nullopt;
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
