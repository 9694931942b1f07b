#include "renderer-process/raster/draw.h"

#include <cmath>

#include "common/overloaded.h"

namespace bulkhead::raster {
namespace {

void draw_fill(cairo_t* context, const display::Fill& fill) {
  set_color(context, fill.color);
  add_shape(context, snapped(fill.shape));
  ::cairo_fill(context);
}

// The pattern is stretched so that its `natural` size covers `area`. False if that makes it vanish.
bool stretch(cairo_pattern_t* pattern, Size natural, const Rect& area) {
  const double x_scale = natural.width / area.width;
  const double y_scale = natural.height / area.height;
  if (!std::isnormal(x_scale * y_scale)) return false;
  const cairo_matrix_t matrix{x_scale, 0, 0, y_scale, -area.x * x_scale, -area.y * y_scale};
  ::cairo_pattern_set_matrix(pattern, &matrix);
  return true;
}

// A pattern in error would spoil the context for every later drawing.
void fill_with(cairo_t* context, const display::RoundedRect& shape, cairo_pattern_t* pattern, bool repeats) {
  if (::cairo_pattern_status(pattern) != CAIRO_STATUS_SUCCESS) return;
  ::cairo_pattern_set_extend(pattern, repeats ? CAIRO_EXTEND_REPEAT : CAIRO_EXTEND_PAD);
  ::cairo_set_source(context, pattern);
  add_shape(context, snapped(shape));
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

void draw_picture(cairo_t* context, const display::Picture& picture) {
  if (!picture.bitmap || picture.bitmap->pixels.empty()) return;
  const Size natural{static_cast<float>(picture.bitmap->width), static_cast<float>(picture.bitmap->height)};
  const Owned<cairo_surface_t> surface = surface_over(picture.bitmap->pixels.data(), natural);
  const Owned<cairo_pattern_t> pattern(::cairo_pattern_create_for_surface(surface.get()));
  const Rect tile = snapped(picture.tile);
  if (!stretch(pattern.get(), natural, tile)) return;
  const bool shrinks = tile.width < natural.width || tile.height < natural.height;
  ::cairo_pattern_set_filter(pattern.get(), shrinks ? CAIRO_FILTER_GOOD : CAIRO_FILTER_BILINEAR);
  const SavedState saved(context);
  if (!picture.repeats) clip_to(context, {tile});
  fill_with(context, picture.shape, pattern.get(), picture.repeats);
}

void draw_glyphs(cairo_t* context, const display::GlyphRun& run) {
  if (!run.font || ::cairo_scaled_font_status(run.font.get()) != CAIRO_STATUS_SUCCESS) return;
  std::vector<cairo_glyph_t> glyphs;
  glyphs.reserve(run.glyphs.size());
  for (const display::Glyph& glyph : run.glyphs) {
    glyphs.push_back(
        {glyph.index, run.origin.x + glyph.position.x, std::round(run.origin.y) + glyph.position.y});
  }
  set_color(context, run.color);
  ::cairo_set_scaled_font(context, run.font.get());
  ::cairo_show_glyphs(context, glyphs.data(), static_cast<int>(glyphs.size()));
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
                 [&](const display::Polyline& line) { draw_polyline(context, line); },
                 [](const display::RemoteFrame&) {},
                 [](const display::LocalFrame&) {},
                 [](const display::PointerTarget&) {},
             },
             drawing);
}

}  // namespace bulkhead::raster
