#include "renderer-process/raster/draw.h"

#include "common/overloaded.h"

namespace bulkhead::raster {
namespace {

void draw_fill(cairo_t* context, const display::Fill& fill) {
  set_color(context, fill.color);
  add_shape(context, snapped(fill.shape));
  ::cairo_fill(context);
}

// CSS blends premultiplied colours, and Cairo plain ones. They agree if a transparent stop takes the colour
// of its neighbour on each side.
void add_stops(cairo_pattern_t* pattern, const std::vector<display::GradientStop>& stops) {
  for (std::size_t index = 0; index < stops.size(); ++index) {
    const display::GradientStop& stop = stops[index];
    const auto add = [&](const display::Color& hue) {
      ::cairo_pattern_add_color_stop_rgba(pattern, stop.offset, hue.red / 255.0, hue.green / 255.0,
                                          hue.blue / 255.0, stop.color.alpha);
    };
    if (stop.color.is_visible()) {
      add(stop.color);
      continue;
    }
    if (index > 0) add(stops[index - 1].color);
    if (index + 1 < stops.size()) add(stops[index + 1].color);
  }
}

void draw_gradient(cairo_t* context, const display::Gradient& gradient) {
  const Point start = gradient.start;
  const Point end = gradient.end;
  const Owned<cairo_pattern_t> pattern(gradient.is_radial
                                           ? ::cairo_pattern_create_radial(0, 0, 0, 0, 0, 1)
                                           : ::cairo_pattern_create_linear(start.x, start.y, end.x, end.y));
  if (gradient.is_radial && !stretch(pattern.get(), {1, 1}, Rect::between(start.x, start.y, end.x, end.y)))
    return;
  add_stops(pattern.get(), gradient.stops);
  fill_with(context, gradient.shape, pattern.get(), gradient.repeats);
}

void draw_polyline(cairo_t* context, const display::Polyline& line) {
  for (const Point point : line.points) {
    ::cairo_line_to(context, point.x, point.y);
  }
  set_color(context, line.color);
  ::cairo_set_line_width(context, line.width);
  ::cairo_stroke(context);
}

}  // namespace

void draw(cairo_t* context, const display::Drawing& drawing) {
  std::visit(Overloaded{
                 [&](const display::Fill& fill) { draw_fill(context, fill); },
                 [&](const display::Gradient& gradient) { draw_gradient(context, gradient); },
                 [&](const display::Picture& picture) { draw_picture(context, picture); },
                 [&](const display::Border& border) { draw_border(context, border); },
                 [&](const display::Shadow& shadow) { draw_shadow(context, shadow); },
                 [&](const display::GlyphRun& run) { draw_glyphs(context, run); },
                 [&](const display::TextShadow& shadow) { draw_text_shadow(context, shadow); },
                 [&](const display::Shape& shape) { draw_shape(context, shape); },
                 [&](const display::Polyline& line) { draw_polyline(context, line); },
                 [](const display::RemoteFrame&) {},
                 [](const display::LocalFrame&) {},
                 [](const display::PointerTarget&) {},
             },
             drawing);
}

}  // namespace bulkhead::raster
