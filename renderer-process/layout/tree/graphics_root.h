// An element that arranges its descendants by rules of its own, as <svg> does. Its box is replaced, and its
// descendants have no boxes, except for *islands* such as <foreignObject>, in which CSS's layout resumes. A
// leaf derives the element's class from this, by way of paint/painted_graphics.h. It belongs to the main
// thread.
#pragma once

#include <optional>
#include <vector>

#include "renderer-process/layout/box.h"

namespace bulkhead::layout {

class GraphicsRoot {
 public:
  static GraphicsRoot* of(dom::Element& element) {
    return element.is_html() ? nullptr : dynamic_cast<GraphicsRoot*>(&element);
  }
  static GraphicsRoot* of(const Box& box) {
    return box.kind == Box::Kind::replaced && box.is_owned_by_element() ? of(*box.element()) : nullptr;
  }

  // Its box is being built, because the element or something in it has changed. Gives its displayed islands.
  virtual std::vector<dom::Element*> rebuild() = 0;

  // Frees what it can make again, as its box is being freed.
  virtual void shed() = 0;

  virtual NaturalSize natural_size() const = 0;

  // The island's own style, with the size and the transform that put it in its place. `content` is the root's
  // content box.
  virtual style::StyleRef style_of_island(dom::Element& island, const Rect& content) = 0;

  // Around a descendant that has no box, in the coordinates of the root's box. Nothing if it is not drawn.
  virtual std::optional<Rect> bounds_of(dom::Element& descendant, const Box& box) = 0;

 protected:
  ~GraphicsRoot() = default;
};

// Where an element is shown: all of its own box, or a part of the box of the root that draws it.
struct ShownArea {
  // The tree must be up to date.
  static std::optional<ShownArea> of(dom::Element& element);

  Rect in_viewport() const;

  const Box* box;
  Rect rect;  // In that box's coordinates.
};

}  // namespace bulkhead::layout
