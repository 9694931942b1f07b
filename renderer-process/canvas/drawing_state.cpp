#include "renderer-process/canvas/drawing_state.h"

#include <algorithm>

#include "renderer-process/raster/cairo_support.h"

namespace bulkhead::canvas {
namespace {

// Far outside any canvas, and well inside Cairo's range.
constexpr Rect kPlane{-65'536, -65'536, 131'072, 131'072};

// If the path is only a rectangle along the axes, as rect() leaves one.
std::optional<Rect> as_rectangle(const path::Path& outline) {
  using Verb = path::Path::Verb;
  constexpr std::size_t kMostSegments = 6;
  if (outline.size() > kMostSegments) return std::nullopt;
  std::vector<Verb> verbs;
  std::vector<Point> at;
  outline.for_each_segment([&](const path::Path::Segment& segment) {
    verbs.push_back(segment.verb);
    at.push_back(segment.to);
  });
  if (!verbs.empty() && verbs.back() == Verb::move) verbs.pop_back();
  if (verbs != std::vector{Verb::move, Verb::line, Verb::line, Verb::line, Verb::close}) return std::nullopt;
  if (at[1] != Point{at[2].x, at[0].y} || at[3] != Point{at[0].x, at[2].y}) return std::nullopt;
  return Rect::between(std::max(std::min(at[0].x, at[2].x), kPlane.x),
                       std::max(std::min(at[0].y, at[2].y), kPlane.y),
                       std::min(std::max(at[0].x, at[2].x), kPlane.right()),
                       std::min(std::max(at[0].y, at[2].y), kPlane.bottom()));
}

}  // namespace

bool Clip::add(path::Path outline, path::FillRule rule) {
  if (const std::optional<Rect> rect = as_rectangle(outline)) {
    rect_ = rect_.value_or(kPlane).intersection(*rect);
    return true;
  }
  Shape shape{std::move(outline), rule};
  // Pages often clip to the same path at each frame, and never restore.
  if (std::ranges::any_of(shapes_, [&](const auto& known) { return *known == shape; })) return true;
  if (shapes_.size() == kMostClipPaths) return false;
  shapes_.push_back(std::make_shared<const Shape>(std::move(shape)));
  return true;
}

void Clip::apply(cairo_t* context) const {
  if (rect_) {
    ::cairo_rectangle(context, rect_->x, rect_->y, rect_->width, rect_->height);
    ::cairo_clip(context);
  }
  for (const std::shared_ptr<const Shape>& shape : shapes_) {
    raster::add_path(context, shape->outline);
    raster::set_fill_rule(context, shape->rule);
    ::cairo_clip(context);
  }
}

}  // namespace bulkhead::canvas
