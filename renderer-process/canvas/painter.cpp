#include "renderer-process/canvas/painter.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "renderer-process/raster/blur.h"
#include "renderer-process/raster/filter.h"

namespace bulkhead::canvas {
namespace {

// A line that would have more dashes is drawn solid, as in Chromium.
constexpr double kMostDashes = 1e6;
constexpr double kMostRoundDashes = 1e5;  // Each has dozens of edges.

// A chart's line with more segments than this is sampled more coarsely, which takes a third of the time.
constexpr std::size_t kMostFineSegments = 4000;

// Cairo keeps a bitmap of each glyph at each size. Larger text is filled as a path.
constexpr double kLargestCachedText = 200;

// Sums of these stay exact enough in a float to place a layer.
constexpr double kFarthest = 1 << 22;

float within_reach(double coordinate) {
  return static_cast<float>(coordinate < kFarthest ? std::max(coordinate, -kFarthest) : kFarthest);
}

Rect bounds_on_device(const PlacedPath& path, double margin) {
  path::Path mapped = path.outline;
  mapped.transform(path.to_device);
  const Rect box = path::bounds_of(mapped);
  return Rect::between(within_reach(box.x - margin), within_reach(box.y - margin),
                       within_reach(box.right() + margin), within_reach(box.bottom() + margin));
}

// These also change the pixels that the shape does not cover.
bool affects_whole_clip(cairo_operator_t op) {
  return op == CAIRO_OPERATOR_SOURCE || op == CAIRO_OPERATOR_IN || op == CAIRO_OPERATOR_OUT ||
         op == CAIRO_OPERATOR_DEST_IN || op == CAIRO_OPERATOR_DEST_ATOP;
}

void add_placed(cairo_t* context, const PlacedPath& path) {
  raster::set_matrix(context, path.to_device);
  raster::add_path(context, path.outline);
}

// Cairo would put caps on these, and the standard drops them:
// https://html.spec.whatwg.org/multipage/canvas.html#trace-a-path
path::Path without_empty_segments(const path::Path& outline) {
  using Verb = path::Path::Verb;
  path::Path pruned;
  bool has_begun = false;
  outline.for_each_segment([&](const path::Path::Segment& segment) {
    if (segment.verb == Verb::close && has_begun) pruned.close();
    if (segment.verb == Verb::move || segment.verb == Verb::close) {
      has_begun = false;
      return;
    }
    if (segment.to == segment.from && segment.control1 == segment.from && segment.control2 == segment.from)
      return;
    if (!std::exchange(has_begun, true)) pruned.move_to(segment.from);
    if (!segment.is_curve()) return pruned.line_to(segment.to);
    pruned.cubic_to(segment.control1, segment.control2, segment.to);
  });
  return pruned;
}

bool has_too_many_dashes(const PlacedPath& path, const DrawingState& state) {
  const std::vector<double>& dashes = state.line.dashes;
  const Size stretch = raster::scale_of(state.transform.inverse().value_or(Affine()) * path.to_device);
  const double length = path::length_of(path.outline) * std::max(stretch.width, stretch.height);
  return !(length / std::reduce(dashes.begin(), dashes.end()) * static_cast<double>(dashes.size()) <=
           (state.line.cap == path::LineCap::round ? kMostRoundDashes : kMostDashes));
}

// Leaves the context ready for cairo_stroke().
void trace(cairo_t* context, const PlacedPath& path, const DrawingState& state) {
  const LineStyle& line = state.line;
  if (line.cap == path::LineCap::butt) {
    add_placed(context, path);
  } else {
    add_placed(context, {without_empty_segments(path.outline), path.to_device});
  }
  raster::set_matrix(context, state.transform);
  path::Stroke stroke{static_cast<float>(line.width), line.cap, line.join, within_reach(line.miter_limit)};
  if (!line.dashes.empty() && !has_too_many_dashes(path, state)) {
    const double period = std::reduce(line.dashes.begin(), line.dashes.end());
    stroke.dashes.resize(line.dashes.size());
    std::ranges::transform(line.dashes, stroke.dashes.begin(), within_reach);
    stroke.dash_offset = within_reach(line.dash_offset - std::floor(line.dash_offset / period) * period);
  }
  raster::set_stroke(context, stroke);
}

Area with_positive_sides(const Area& area) {
  return {std::min(area.x, area.x + area.width), std::min(area.y, area.y + area.height), std::abs(area.width),
          std::abs(area.height)};
}

}  // namespace

path::Path Area::outline() const {
  const auto corner = [](double across, double down) {
    constexpr double kLargest = 1e30;  // It stays finite as a float.
    return Point{static_cast<float>(std::clamp(across, -kLargest, kLargest)),
                 static_cast<float>(std::clamp(down, -kLargest, kLargest))};
  };
  path::Path path;
  path.move_to(corner(x, y));
  path.line_to(corner(x + width, width == 0 ? y + height : y));
  if (width != 0 && height != 0) {
    path.line_to(corner(x + width, y + height));
    path.line_to(corner(x, y + height));
  }
  path.close();
  return path;
}

void Painter::fill(const PlacedPath& path, path::FillRule rule) {
  paint(
      state_.fill, [&] { return bounds_on_device(path, 1); },
      [&](cairo_t* context) {
        add_placed(context, path);
        raster::set_fill_rule(context, rule);
        ::cairo_fill(context);
      });
}

void Painter::stroke(const PlacedPath& path) {
  const auto bounds = [&] {
    const LineStyle& line = state_.line;
    const Size scale = raster::scale_of(state_.transform);
    const double corners = line.join == path::LineJoin::miter ? std::max(line.miter_limit, 2.0) : 2;
    return bounds_on_device(path, 1 + line.width / 2 * corners * std::hypot(scale.width, scale.height));
  };
  paint(state_.stroke, bounds, [&](cairo_t* context) {
    if (path.outline.size() > kMostFineSegments) ::cairo_set_antialias(context, CAIRO_ANTIALIAS_FAST);
    trace(context, path, state_);
    ::cairo_stroke(context);
  });
}

void Painter::clear(const Area& area) {
  if (surface_.is_blank() || !state_.transform.inverse()) return;
  const path::Path outline = area.outline();
  if (state_.clip.is_everything() && state_.transform.b == 0 && state_.transform.c == 0) {
    const Rect cleared = bounds_on_device({outline, state_.transform}, 0);
    if (cleared.x <= 0 && cleared.y <= 0 && cleared.right() >= static_cast<float>(surface_.bounds().width) &&
        cleared.bottom() >= static_cast<float>(surface_.bounds().height))
      return surface_.clear();
  }
  const raster::Owned<cairo_t> context = surface_.begin_drawing();
  if (!context) return;
  state_.clip.apply(context.get());
  add_placed(context.get(), {outline, state_.transform});
  ::cairo_set_operator(context.get(), CAIRO_OPERATOR_CLEAR);
  ::cairo_fill(context.get());
}

cairo_filter_t Painter::image_filter() const {
  if (!state_.smooths_images) return CAIRO_FILTER_NEAREST;
  if (state_.smoothing == SmoothingQuality::high) return CAIRO_FILTER_BEST;
  return state_.smoothing == SmoothingQuality::low ? CAIRO_FILTER_BILINEAR : CAIRO_FILTER_GOOD;
}

// https://html.spec.whatwg.org/multipage/canvas.html#dom-context-2d-drawimage
void Painter::draw_image(const display::Image& image, Size size, Area from, Area to) {
  from = with_positive_sides(from);
  to = with_positive_sides(to);
  if (from.width == 0 || from.height == 0) return;
  const double scale_x = to.width / from.width;
  const double scale_y = to.height / from.height;
  const Affine image_to_device =
      state_.transform * Affine{scale_x, 0, 0, scale_y, to.x - from.x * scale_x, to.y - from.y * scale_y};
  const Rect shown = Rect::between(within_reach(from.x), within_reach(from.y),
                                   within_reach(from.x + from.width), within_reach(from.y + from.height))
                         .intersection(Rect::at({}, size));
  if (shown.is_empty() || !image_to_device.inverse()) return;

  // Without smoothing, a smaller copy of the image would show its averaged pixels.
  const Size stretch = raster::scale_of(image_to_device);
  const float least = state_.smooths_images ? 0 : 1;
  const Size drawn{within_reach(size.width * std::max(stretch.width, least)),
                   within_reach(size.height * std::max(stretch.height, least))};
  const std::shared_ptr<const display::Bitmap> bitmap =
      pixels_of(image, drawn, surface_.format().color_space);
  if (!bitmap) return;
  const Rect whole{0, 0, static_cast<float>(bitmap->width), static_cast<float>(bitmap->height)};
  const Affine to_bitmap{.a = whole.width / size.width, .d = whole.height / size.height};
  const Rect part = raster::enclosing(to_bitmap.map(shown)).intersection(whole);
  if (part.is_empty()) return;

  path::Path outline;
  outline.add_rect(shown);
  const PlacedPath placed{outline, image_to_device};
  composite({[&] { return bounds_on_device(placed, 1); },
             [&](cairo_t* context, double alpha) {
               add_placed(context, placed);
               ::cairo_clip(context);
               raster::set_matrix(context, image_to_device * *to_bitmap.inverse());
               set_bitmap_source(context, bitmap, part, CAIRO_EXTEND_PAD, image_filter());
               ::cairo_paint_with_alpha(context, alpha);
             }});
}

void Painter::fill_text(const TextLine& line, const Affine& placement) {
  const Affine to_device = state_.transform * placement;
  const double size = line.font_size() * to_device.a;
  if (to_device.b != 0 || to_device.c != 0 || to_device.a != to_device.d || !(size >= 1) ||
      size > kLargestCachedText)
    return fill({line.outline(), to_device}, path::FillRule::nonzero);
  paint(
      state_.fill, [&] { return to_device.map(line.ink_bounds()).outset(2); },
      [&](cairo_t* context) { line.show(context, to_device); });
}

void Painter::stroke_text(const TextLine& line, const Affine& placement) {
  stroke({line.outline(), state_.transform * placement});
}

void Painter::paint(const PaintStyle& style, const std::function<Rect()>& bounds,
                    const std::function<void(cairo_t*)>& mark) {
  const auto draw = [&](cairo_t* context, double alpha) {
    const auto* gradient = std::get_if<std::shared_ptr<const Gradient>>(&style);
    if (gradient != nullptr && (*gradient)->kind == Gradient::Kind::conic) {
      // It is worked out for each pixel of the clip.
      const Rect area = raster::enclosing(bounds());
      ::cairo_rectangle(context, area.x, area.y, area.width, area.height);
      ::cairo_clip(context);
    }
    set_source(context, style, {state_.transform, surface_.format().color_space, image_filter(), alpha});
    mark(context);
  };
  composite(
      {std::cref(bounds), std::cref(draw), !std::holds_alternative<std::shared_ptr<const Pattern>>(style)});
}

void Painter::composite(const Shape& shape) {
  if (!state_.transform.inverse()) return;
  const raster::Owned<cairo_t> owned = surface_.begin_drawing();
  cairo_t* context = owned.get();
  if (context == nullptr) return;
  state_.clip.apply(context);
  ::cairo_set_operator(context, state_.composite);
  // With `copy`, the shape would only erase its shadow.
  if (state_.shadow.is_visible() && state_.composite != CAIRO_OPERATOR_SOURCE) draw_shadow(context, shape);
  if (!state_.filter && !affects_whole_clip(state_.composite) && (shape.takes_alpha || state_.alpha == 1))
    return shape.draw(context, state_.alpha);

  const raster::Offscreen layer = draw_layer(shape, raster::visible_area(context), 0, CAIRO_FORMAT_ARGB32);
  ::cairo_set_source_surface(context, layer.surface(), 0, 0);
  if (state_.composite == CAIRO_OPERATOR_SOURCE) {
    // Cairo would take the alpha for coverage, and so keep some of what is beneath.
    ::cairo_set_operator(context, CAIRO_OPERATOR_CLEAR);
    ::cairo_paint(context);
    ::cairo_set_operator(context, CAIRO_OPERATOR_OVER);
  }
  ::cairo_paint_with_alpha(context, state_.alpha);
}

// The shape with its filter, as far as it bears on `wanted`, and with room to spread by `margin`.
raster::Offscreen Painter::draw_layer(const Shape& shape, const Rect& wanted, float margin,
                                      cairo_format_t format) const {
  const float reach = margin + (state_.filter ? state_.filter->reach() : 0);
  raster::Offscreen layer(raster::enclosing(shape.bounds().outset(reach).intersection(wanted.outset(reach))),
                          state_.filter ? CAIRO_FORMAT_ARGB32 : format);
  if (!layer.has_pixels()) return layer;
  {
    const raster::SavedState saved(layer.context());
    shape.draw(layer.context(), 1);
  }
  if (state_.filter) return raster::apply_filter(*state_.filter, std::move(layer), {});
  return layer;
}

// https://html.spec.whatwg.org/multipage/canvas.html#shadows
void Painter::draw_shadow(cairo_t* context, const Shape& shape) {
  const ShadowStyle& shadow = state_.shadow;
  const Point offset{within_reach(shadow.offset_x), within_reach(shadow.offset_y)};
  const float deviation = std::min(within_reach(shadow.blur / 2), display::kWidestDeviation);
  const raster::Offscreen layer =
      draw_layer(shape, raster::visible_area(context).moved(-offset),
                 static_cast<float>(raster::blur_reach(deviation)), CAIRO_FORMAT_A8);
  if (layer.has_pixels()) raster::blur(layer.surface(), deviation, deviation);
  raster::set_color(context, converted(shadow.color, surface_.format().color_space),
                    static_cast<float>(state_.alpha));
  ::cairo_mask_surface(context, layer.surface(), offset.x, offset.y);
}

bool stroke_contains(const PlacedPath& path, const DrawingState& state, double x, double y) {
  if (!state.transform.inverse()) return false;
  const raster::Offscreen scratch({0, 0, 1, 1}, CAIRO_FORMAT_A8);
  trace(scratch.context(), path, state);
  ::cairo_device_to_user(scratch.context(), &x, &y);
  return ::cairo_in_stroke(scratch.context(), x, y) != 0;
}

}  // namespace bulkhead::canvas
