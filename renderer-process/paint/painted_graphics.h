// The painting and hit testing of an element that draws its own descendants. See layout/tree/graphics_root.h.
#pragma once

#include <vector>

#include "renderer-process/layout/tree/graphics_root.h"
#include "renderer-process/paint/canvas.h"
#include "renderer-process/paint/spaces.h"

namespace bulkhead::paint {

class PaintedGraphics : public layout::GraphicsRoot {
 public:
  template <typename BoxOrElement>
  static PaintedGraphics* of(BoxOrElement& source) {
    return static_cast<PaintedGraphics*>(GraphicsRoot::of(source));
  }

  virtual void paint(const layout::Box& box, const Canvas& canvas, SpaceBuilder& spaces) = 0;

  // The descendants that take the pointer at a point in the box's own coordinates, from the top down.
  virtual std::vector<dom::Element*> elements_at(const layout::Box& box, Point point) = 0;

  // Adds the filter, the clip or the mask that a descendant defines to the effects of a box elsewhere, whose
  // border box is at `rect`.
  virtual void add_effect(dom::Element& definition, const Rect& rect, display::Effects& effects) = 0;

 protected:
  ~PaintedGraphics() = default;
};

}  // namespace bulkhead::paint
