// Adds to a display list the spaces through which a box and its contents are seen.
#pragma once

#include <optional>
#include <vector>

#include "renderer-process/display/display_list.h"
#include "renderer-process/layout/geometry.h"

namespace bulkhead::paint {

// For a space in which anything may come into sight.
inline constexpr Rect kEverywhere{-1e9, -1e9, 2e9, 2e9};

// The spaces of one walk, and the part of each that the walk is interested in.
class SpaceBuilder {
 public:
  // `interest` is in the viewport. Each scroller adds to it what scrolling may soon bring into sight, going
  // by `budget`: see Reach in painter.h. With no budget it adds nothing.
  SpaceBuilder(const Rect& viewport, const Rect& interest, std::uint32_t budget);

  const Rect& interest(display::SpaceIndex space) const { return interests_[space]; }
  std::vector<display::Space> take_spaces() { return std::move(spaces_); }

  // Where a point of the viewport is in each space. Nothing for a space that clips it away.
  std::vector<std::optional<Point>> locate(Point point) const;

  display::SpaceIndex add_clip(display::SpaceIndex parent, const display::RoundedRect& shape);

  // These give `parent` if they would change nothing. The transform is not rounded to pixels.
  display::SpaceIndex add_exact_transform(display::SpaceIndex parent, const Affine& to_parent);
  display::SpaceIndex add_opacity(display::SpaceIndex parent, float opacity);
  display::SpaceIndex add_effects(display::SpaceIndex parent, display::Effects effects);

  // These give `parent` if the box needs nothing. `origin` is that of the box's own coordinates.
  display::SpaceIndex add_movement(display::SpaceIndex parent, const layout::Box& box, Point origin);
  display::SpaceIndex add_opacity(display::SpaceIndex parent, const layout::Box& box);
  display::SpaceIndex add_overflow(display::SpaceIndex parent, const layout::Box& box, Point origin);

 private:
  display::SpaceIndex add(display::Space space, Rect interest);
  bool is_drawn_as_one(display::SpaceIndex space) const;
  display::SpaceIndex add_sticky(display::SpaceIndex parent, const layout::Box& box,
                                 const layout::StickyConstraint& sticky);
  display::SpaceIndex add_transform(display::SpaceIndex parent, display::StableId id,
                                    display::Transform transform);
  display::SpaceIndex add_scroller(display::SpaceIndex parent, const layout::Box& box,
                                   display::Scroller scroller);

  const std::uint32_t budget_;
  std::vector<display::Space> spaces_;
  std::vector<Rect> interests_;  // For each space, in its own coordinates.
};

// Whether the box is sticky, or has an animation that moves it.
bool is_moved_by_compositor(const layout::Box& box);

// The <body>'s box, if it is a child of the root element's.
const layout::Box* body_within(const layout::Box& root);

// A stacking context is painted as a whole, at its place in the z-order.
bool is_stacking_context(const layout::Box& box);

}  // namespace bulkhead::paint
