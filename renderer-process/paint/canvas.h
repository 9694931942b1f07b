// Where the painters of boxes, text and controls put their drawings.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "renderer-process/display/display_list.h"
#include "renderer-process/layout/box.h"
#include "renderer-process/layout/tree/resources.h"

namespace bulkhead::paint {

struct Canvas {
  void add(const Rect& bounds, display::Drawing drawing) const {
    if (bounds.intersects(interest)) items.push_back({space, bounds, std::move(drawing)});
  }

  void fill(const display::RoundedRect& shape, display::Color color) const {
    if (color.is_visible()) add(shape.rect, display::Fill{shape, color});
  }

  std::vector<display::Item>& items;
  display::SpaceIndex space;
  Rect interest;  // The part of that space that is painted. What lies wholly outside it is left out.
  Point origin;   // Of the box's own coordinates.
  layout::Resources& resources;
};

// The styles that ask for an underline, an overline and a line-through. Text takes them from its ancestors.
using Decorations = std::array<const style::ComputedStyle*, 3>;

// backgrounds.cpp. `rect` is a border box, or a fragment's, in the canvas's coordinates.
display::RoundedRect rounded_border_box(const style::ComputedStyle& style, const Rect& rect);
display::RoundedRect with_fitting_corners(display::RoundedRect shape);

// One layer of a background or of a mask.
struct ImageLayer {
  const style::Image& image;
  const style::LengthPair& size;
  const style::LengthPair& position;
  style::Repeat repeat;
  Rect area;  // What its size and position are relative to.
  display::RoundedRect clip;
};
void paint_image_layer(const Canvas& canvas, const style::ComputedStyle& style, const ImageLayer& layer);
display::Picture picture_of(std::shared_ptr<const display::Image> image, const Rect& tile,
                            const display::RoundedRect& shape);
void paint_background(const Canvas& canvas, const layout::Box& box, const display::RoundedRect& outer);
void paint_background_images(const Canvas& canvas, const layout::Box& box, const display::RoundedRect& outer,
                             std::optional<Rect> whole_canvas);

// borders.cpp
float reach_of(const style::Shadow& shadow);  // Beyond the box that casts it, before its offset.
void paint_shadows(const Canvas& canvas, const layout::Box& box, const display::RoundedRect& outer,
                   bool inset);
// `bounds` are around the run and all its shadows.
void paint_text_shadows(const Canvas& canvas, const display::GlyphRun& run, const Rect& bounds,
                        const style::ComputedStyle& style);
void paint_border(const Canvas& canvas, const layout::Box& box, const display::RoundedRect& outer,
                  Edges widths);
void paint_shared_borders(const Canvas& canvas, const layout::Box& cell);
void paint_outline(const Canvas& canvas, const layout::Box& box, const display::RoundedRect& outer);

// text.cpp
void paint_text(const Canvas& canvas, const layout::Box& text, const Decorations& decorations);
void paint_glyphs_within(const Canvas& canvas, const layout::Box& box);  // All its text, in an opaque colour.

// controls.cpp
bool has_native_look(const layout::Box& box);
void paint_native_look(const Canvas& canvas, const layout::Box& control);
void paint_styled_slider(const Canvas& canvas, const layout::Box& control);  // Nothing for another control.
void paint_selection(const Canvas& canvas, const layout::Box& field);
void paint_frameset_borders(const Canvas& canvas, const layout::Box& frameset);
void paint_image(const Canvas& canvas, const layout::Box& box);

}  // namespace bulkhead::paint
