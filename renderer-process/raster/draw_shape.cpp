// Filled and stroked paths, and the gradients and patterns that they are painted with.

#include <algorithm>
#include <cmath>
#include <variant>

#include "renderer-process/raster/draw.h"
#include "renderer-process/raster/draw_list.h"

namespace bulkhead::raster {
namespace {

// A larger tile of a pattern is drawn from a smaller copy.
constexpr float kLongestTileSide = 2048;
// A tile that is thinner than this, in pixels, is beyond Cairo, and is not drawn.
constexpr float kThinnestTile = 0.01F;

Owned<cairo_pattern_t> make_source(const display::ColorRamp& ramp, float opacity, const Affine& /*to_device*/,
                                   Affine& /*to_source*/) {
  Owned<cairo_pattern_t> source(
      ramp.is_radial ? ::cairo_pattern_create_radial(ramp.start.x, ramp.start.y, ramp.start_radius,
                                                     ramp.end.x, ramp.end.y, ramp.end_radius)
                     : ::cairo_pattern_create_linear(ramp.start.x, ramp.start.y, ramp.end.x, ramp.end.y));
  for (const auto& [offset, color] : ramp.stops) {
    ::cairo_pattern_add_color_stop_rgba(source.get(), offset, color.red / 255.0, color.green / 255.0,
                                        color.blue / 255.0, color.alpha * opacity);
  }
  constexpr cairo_extend_t kExtends[] = {CAIRO_EXTEND_PAD, CAIRO_EXTEND_REFLECT, CAIRO_EXTEND_REPEAT};
  ::cairo_pattern_set_extend(source.get(), kExtends[static_cast<std::size_t>(ramp.spread)]);
  return source;
}

// One tile is drawn, in whole pixels at about the size that it is seen.
Owned<cairo_pattern_t> make_source(const display::Pattern& pattern, float opacity, const Affine& to_device,
                                   Affine& to_source) {
  const auto pixels = [](float length) {
    return length > 1 ? std::min(std::round(length), kLongestTileSide) : 1;
  };
  const Size scale = scale_of(to_device);
  if (!(std::min(pattern.tile.width * scale.width, pattern.tile.height * scale.height) > kThinnestTile))
    return Owned<cairo_pattern_t>(::cairo_pattern_create_rgba(0, 0, 0, 0));
  const Offscreen tile(
      {0, 0, pixels(pattern.tile.width * scale.width), pixels(pattern.tile.height * scale.height)});
  const Affine to_pixels{.a = tile.area().width / pattern.tile.width,
                         .d = tile.area().height / pattern.tile.height};
  set_matrix(tile.context(), to_pixels);
  draw_list(tile.context(), pattern.content);
  if (opacity < 1) {
    ::cairo_set_operator(tile.context(), CAIRO_OPERATOR_DEST_IN);
    set_color(tile.context(), display::kBlack, opacity);
    ::cairo_paint(tile.context());
  }
  to_source = to_pixels * to_source;
  Owned<cairo_pattern_t> source(::cairo_pattern_create_for_surface(tile.surface()));
  ::cairo_pattern_set_extend(source.get(), CAIRO_EXTEND_REPEAT);
  return source;
}

// False if there is nothing to paint with. A source in error would spoil the context for every later drawing.
bool set_paint(cairo_t* context, const display::Paint& paint) {
  set_color(context, paint.color);
  if (!paint.server) return true;
  std::optional<Affine> to_source = paint.server->to_shape.inverse();
  if (!to_source) return false;
  const Affine to_device = matrix_of(context) * paint.server->to_shape;
  const Owned<cairo_pattern_t> source = std::visit(
      [&](const auto& kind) { return make_source(kind, paint.color.alpha, to_device, *to_source); },
      paint.server->source);
  const cairo_matrix_t matrix{to_source->a, to_source->b, to_source->c,
                              to_source->d, to_source->e, to_source->f};
  ::cairo_pattern_set_matrix(source.get(), &matrix);
  if (::cairo_pattern_status(source.get()) != CAIRO_STATUS_SUCCESS) return false;
  ::cairo_set_source(context, source.get());
  return true;
}

}  // namespace

void draw_shape(cairo_t* context, const display::Shape& shape) {
  const SavedState saved(context);
  if (!set_paint(context, shape.paint)) return;
  if (shape.has_crisp_edges) ::cairo_set_antialias(context, CAIRO_ANTIALIAS_NONE);
  shape.path ? add_path(context, *shape.path) : add_outlines(context, *shape.glyphs);
  if (!shape.stroke) {
    set_fill_rule(context, shape.fill_rule);
    return ::cairo_fill(context);
  }
  if (shape.has_unscaled_stroke) set_matrix(context, {});
  set_stroke(context, *shape.stroke);
  ::cairo_stroke(context);
}

}  // namespace bulkhead::raster
