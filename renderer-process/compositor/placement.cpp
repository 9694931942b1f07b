#include "renderer-process/compositor/placement.h"

#include <algorithm>
#include <cmath>

#include "common/overloaded.h"
#include "ipc/messages/compositor.h"
#include "renderer-process/raster/cairo_support.h"

namespace bulkhead::compositor {
namespace {

// Tiles are drawn this far ahead, so that a frame seldom has to wait for one.
constexpr float kScrollingAhead = 512;
constexpr float kAnimatingAhead = 128;

float within(float value, float most) {
  return value > 0 ? std::min(value, std::max(most, 0.0F)) : 0;
}

Point within(Point offset, const display::Scroller& scroller) {
  offset = offset - scroller.least;
  return scroller.least + Point{within(offset.x, scroller.travel().x), within(offset.y, scroller.travel().y)};
}

class Placer {
 public:
  Placer(const display::DisplayList& list, const ScrollOffsets& offsets, TimePoint time)
      : list_(list), offsets_(offsets), time_(time) {}

  Placement place(display::SpaceIndex index, const Placement& parent) {
    index_ = index;
    placed_ = parent;
    if (parent.near.is_empty()) return parent;
    std::visit([this](const auto& effect) { apply(effect); }, list_.spaces[index].effect);
    return placed_;
  }

 private:
  void apply(const display::Transform& transform) {
    const Affine moved = placed_.to_surface * transform.to_parent.value_at(time_);
    placed_.to_surface = transform.is_exact ? moved : raster::snapped(moved);
    if (transform.to_parent.at) look_ahead({kAnimatingAhead, kAnimatingAhead});
    if (!placed_.to_surface.inverse()) placed_ = {};
  }

  void apply(const display::Opacity& opacity) { placed_.opacity *= within(opacity.alpha.value_at(time_), 1); }

  void apply(const display::Clip& clip) {
    const Affine& matrix = placed_.to_surface;
    const Rect area = raster::snapped(matrix.map(clip.shape.rect));
    placed_.clip = placed_.clip.intersection(area);
    placed_.near = placed_.near.intersection(area);
    if (clip.shape.is_rounded() || matrix.b != 0 || matrix.c != 0) placed_.shaped_clip = index_;
  }

  // Effects are part of a layer's pixels, so a layer of its own inside them is only cut to their bounds.
  void apply(const display::Shared<display::Effects>& effects) {
    const Rect area = raster::enclosing(placed_.to_surface.map(effects->bounds));
    placed_.clip = placed_.clip.intersection(area);
    placed_.near = placed_.near.intersection(area);
  }

  void apply(const display::Scroller& scroller) {
    apply(display::Clip{{scroller.port}});
    move(Affine::translation(-offsets_.of(list_.spaces[index_])));
    look_ahead({within(scroller.travel().x, kScrollingAhead), within(scroller.travel().y, kScrollingAhead)});
  }

  void apply(const display::Sticky& sticky) {
    move(Affine::translation(sticky.shift(offsets_.of(list_.spaces[sticky.scroller]))));
  }

  void move(const Affine& by) { placed_.to_surface = raster::snapped(placed_.to_surface * by); }

  void look_ahead(Point by) {
    if (!placed_.near.is_empty()) placed_.near = placed_.near.inset({-by.y, -by.x, -by.y, -by.x});
  }

  const display::DisplayList& list_;
  const ScrollOffsets& offsets_;
  const TimePoint time_;
  display::SpaceIndex index_ = 0;
  Placement placed_;
};

}  // namespace

Point ScrollOffsets::of(const display::Space& space) const {
  const auto& scroller = std::get<display::Scroller>(space.effect);
  const auto found = moved_.find(space.id);
  if (found == moved_.end() || found->second.generation != scroller.generation) return scroller.offset;
  return within(found->second.offset, scroller);
}

Point ScrollOffsets::set(const display::Space& space, Point offset) {
  const auto& scroller = std::get<display::Scroller>(space.effect);
  return (moved_[space.id] = {within(offset, scroller), scroller.generation}).offset;
}

void ScrollOffsets::keep_only(const display::DisplayList& list) {
  if (moved_.empty()) return;
  ScrollOffsets kept;
  for (const display::Space& space : list.spaces) {
    if (std::holds_alternative<display::Scroller>(space.effect) && moved_.contains(space.id))
      kept.set(space, of(space));
  }
  *this = std::move(kept);
}

Size surface_size(const display::DisplayList& list) {
  const auto side = [](float length, float most) { return std::max(std::round(within(length, most)), 1.0F); };
  const float width = side(list.viewport.width, msg::kLongestSurfaceSide);
  const float tallest = std::min(msg::kLongestSurfaceSide, std::floor(msg::kMostSurfacePixels / width) - 1);
  return {width, side(list.viewport.height, tallest)};
}

Placements place_spaces(const display::DisplayList& list, const ScrollOffsets& offsets, TimePoint time) {
  const Rect whole = Rect::at({}, surface_size(list));
  Placements placements{{.clip = whole, .near = whole}};
  placements.reserve(list.spaces.size());
  Placer placer(list, offsets, time);
  for (display::SpaceIndex index = 1; index < list.spaces.size(); ++index) {
    placements.push_back(placer.place(index, placements[list.spaces[index].parent]));
  }
  return placements;
}

display::RoundedRect clip_shape(const display::Space& space) {
  const auto* clip = std::get_if<display::Clip>(&space.effect);
  return clip != nullptr ? clip->shape : display::RoundedRect{std::get<display::Scroller>(space.effect).port};
}

bool is_hit(const Placement& placement, const Rect& rect, Point point) {
  if (!placement.clip.contains(point)) return false;
  const std::optional<Affine> from_surface = placement.to_surface.inverse();
  return from_surface && rect.contains(from_surface->map(point));
}

}  // namespace bulkhead::compositor
