#include "renderer-process/canvas/paint_style.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "renderer-process/canvas/snapshot.h"
#include "renderer-process/raster/cairo_support.h"

namespace bulkhead::canvas {
namespace {

// The colours that are worked out for a conic gradient's turn.
constexpr int kConicSteps = 2048;

void set_no_source(cairo_t* context) {
  ::cairo_set_source_rgba(context, 0, 0, 0, 0);
}

void set_gradient_source(cairo_t* context, cairo_pattern_t* made, const Gradient& gradient,
                         const SourceOptions& options) {
  const raster::Owned<cairo_pattern_t> pattern(made);
  for (const display::GradientStop& stop : gradient.stops) {
    const display::Color color = converted(stop.color, options.color_space);
    ::cairo_pattern_add_color_stop_rgba(made, stop.offset, color.red / 255.0, color.green / 255.0,
                                        color.blue / 255.0, color.alpha * options.alpha);
  }
  ::cairo_set_source(context, made);
}

// Cairo has no conic gradients. This draws the stops along a line, and bends that around the centre.
void set_conic_source(cairo_t* context, const Gradient& gradient, const SourceOptions& options) {
  std::vector<std::uint32_t> ramp(kConicSteps);
  {
    const raster::Owned<cairo_t> line(
        ::cairo_create(raster::surface_over(ramp.data(), {kConicSteps, 1}).get()));
    set_gradient_source(line.get(), ::cairo_pattern_create_linear(0, 0, kConicSteps, 0), gradient, options);
    ::cairo_paint(line.get());
  }
  ::cairo_identity_matrix(context);
  const raster::Offscreen layer(raster::enclosing(raster::visible_area(context)));
  if (!layer.has_pixels()) return set_no_source(context);
  const Affine to_user = options.to_device.inverse().value_or(Affine());
  const Rect& area = layer.area();
  auto* pixel = reinterpret_cast<std::uint32_t*>(::cairo_image_surface_get_data(layer.surface()));
  for (int row = 0; row < static_cast<int>(area.height); ++row) {
    for (int column = 0; column < static_cast<int>(area.width); ++column) {
      const Point at = to_user.map(area.origin() +
                                   Point{static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F});
      const double turns = (std::atan2(at.y - gradient.start.y, at.x - gradient.start.x) - gradient.angle) /
                           (2 * std::numbers::pi);
      const double step = (turns - std::floor(turns)) * kConicSteps;
      *pixel++ = ramp[step < kConicSteps ? static_cast<std::size_t>(step) : 0];
    }
  }
  ::cairo_surface_mark_dirty(layer.surface());
  ::cairo_set_source_surface(context, layer.surface(), 0, 0);
}

void set_style(cairo_t* context, const display::Color& color, const SourceOptions& options) {
  raster::set_color(context, converted(color, options.color_space), static_cast<float>(options.alpha));
}

void set_style(cairo_t* context, const std::shared_ptr<const Gradient>& gradient,
               const SourceOptions& options) {
  if (gradient->kind == Gradient::Kind::conic) return set_conic_source(context, *gradient, options);
  const Gradient::Circle& start = gradient->start;
  const Gradient::Circle& end = gradient->end;
  if (start == end) return set_no_source(context);
  set_gradient_source(
      context,
      gradient->kind == Gradient::Kind::linear
          ? ::cairo_pattern_create_linear(start.x, start.y, end.x, end.y)
          : ::cairo_pattern_create_radial(start.x, start.y, start.radius, end.x, end.y, end.radius),
      *gradient, options);
}

void set_style(cairo_t* context, const std::shared_ptr<const Pattern>& pattern,
               const SourceOptions& options) {
  const std::shared_ptr<const display::Bitmap> bitmap =
      pixels_of(*pattern->image, pattern->size, options.color_space);
  if (!bitmap || !pattern->transform.inverse()) return set_no_source(context);
  const Rect tile{0, 0, static_cast<float>(bitmap->width), static_cast<float>(bitmap->height)};
  raster::set_matrix(
      context, options.to_device * pattern->transform *
                   Affine{.a = pattern->size.width / tile.width, .d = pattern->size.height / tile.height});
  if (!pattern->repeats_x || !pattern->repeats_y) {
    const Rect seen = raster::visible_area(context);
    const Rect& across = pattern->repeats_x ? seen : tile;
    const Rect& down = pattern->repeats_y ? seen : tile;
    ::cairo_rectangle(context, across.x, down.y, across.width, down.height);
    ::cairo_clip(context);
  }
  const bool repeats = pattern->repeats_x || pattern->repeats_y;
  set_bitmap_source(context, bitmap, tile, repeats ? CAIRO_EXTEND_REPEAT : CAIRO_EXTEND_PAD, options.filter);
}

}  // namespace

void Gradient::add_stop(float offset, display::Color color) {
  stops.insert(std::ranges::upper_bound(stops, offset, {}, &display::GradientStop::offset), {offset, color});
}

void set_source(cairo_t* context, const PaintStyle& style, const SourceOptions& options) {
  raster::set_matrix(context, options.to_device);
  std::visit([&](const auto& each) { set_style(context, each, options); }, style);
  raster::set_matrix(context, options.to_device);
}

void set_bitmap_source(cairo_t* context, const std::shared_ptr<const display::Bitmap>& bitmap,
                       const Rect& part, cairo_extend_t extend, cairo_filter_t filter) {
  using Share = std::shared_ptr<const display::Bitmap>;
  static constexpr cairo_user_data_key_t kOwner{};
  const std::uint32_t* first =
      &bitmap->pixels[static_cast<std::size_t>(part.y) * bitmap->width + static_cast<std::size_t>(part.x)];
  const raster::Owned<cairo_surface_t> surface(::cairo_image_surface_create_for_data(
      reinterpret_cast<unsigned char*>(const_cast<std::uint32_t*>(first)), CAIRO_FORMAT_ARGB32,
      static_cast<int>(part.width), static_cast<int>(part.height),
      bitmap->width * static_cast<int>(sizeof *first)));
  const auto release = [](void* share) { delete static_cast<Share*>(share); };
  auto* share = new Share(bitmap);
  if (::cairo_surface_set_user_data(surface.get(), &kOwner, share, release) != CAIRO_STATUS_SUCCESS) {
    release(share);
    return set_no_source(context);
  }
  ::cairo_set_source_surface(context, surface.get(), part.x, part.y);
  ::cairo_pattern_set_extend(::cairo_get_source(context), extend);
  ::cairo_pattern_set_filter(::cairo_get_source(context), filter);
}

}  // namespace bulkhead::canvas
