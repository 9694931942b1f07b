// What paint hands to the compositor: drawings in paint order, each in a space that says how it is moved,
// clipped and faded. The main thread makes a list and never changes it, so any thread may read it.
#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <variant>
#include <vector>

#include "common/clock.h"
#include "renderer-process/display/drawing.h"
#include "renderer-process/display/effects.h"

namespace bulkhead::display {

// An index into DisplayList::spaces.
using SpaceIndex = std::uint32_t;
inline constexpr SpaceIndex kViewportSpace = 0;

// Names one scroller, or one animated or sticky box, in every list of a renderer.
using StableId = Id<struct StableTag>;

// A value that the compositor can work out for any moment, with no help from the main thread.
template <typename T>
struct Animated {
  T value;                         // When the list was made.
  std::function<T(TimePoint)> at;  // Pure. Empty if the value stands still.
  TimePoint until;                 // The value no longer changes after this.

  T value_at(TimePoint time) const { return at ? at(time) : value; }
};

struct Transform {
  Animated<Affine> to_parent;
  bool is_exact = false;  // Otherwise a translation is rounded to whole pixels, to keep edges sharp.
};

// Consecutive items in this space fade as one group.
struct Opacity {
  Animated<float> alpha;
};

struct Clip {
  RoundedRect shape;
};

// Clips to `port`, and moves the contents by minus the scroll offset.
struct Scroller {
  Rect port;
  Point most;  // The offset runs from `least` to this.
  Point offset;
  bool user_scrolls_x = true;
  bool user_scrolls_y = true;

  // Goes up whenever the main thread sets the offset. Until then, the compositor's own offset is the newer.
  std::uint32_t generation = 0;

  Point least;  // Negative if the contents start at the right or at the bottom.
  Point travel() const { return most - least; }

  // Only the contents near `offset` are in the list. Scrolling further than this, each way, shows a gap.
  Edges painted = {INFINITY, INFINITY, INFINITY, INFINITY};

  // Whether scrolling there uses no more than `share` of that.
  bool is_painted_at(Point at, float share = 1) const {
    const Point moved = at - offset;
    return -moved.y <= painted.top * share && moved.x <= painted.right * share &&
           moved.y <= painted.bottom * share && -moved.x <= painted.left * share;
  }
};

// Moves the contents by an amount that depends on an ancestor's scroll offset.
struct Sticky {
  SpaceIndex scroller = 0;
  std::function<Point(Point scroll_offset)> shift;  // Pure.
};

// Only transforms, scrollers and sticky boxes change the coordinates.
struct Space {
  SpaceIndex parent = kViewportSpace;  // A parent comes earlier in the list than its children.
  StableId id;                         // None for a clip.
  std::variant<Transform, Opacity, Clip, Scroller, Sticky, Shared<Effects>> effect;

  // Whether the two do the same to what is in them, apart from moving it.
  bool has_same_effect(const Space& other) const;
};

struct Item {
  SpaceIndex space = kViewportSpace;
  Rect bounds;  // In that space, around every pixel that it may touch.
  Drawing drawing;

  bool operator==(const Item&) const = default;
};

struct DisplayList {
  // What the list takes up, without the fonts and images that it shares.
  std::size_t bytes() const;

  Size viewport;
  Color background;           // Behind everything. It is transparent if the page sets none.
  std::vector<Space> spaces;  // The first is the viewport's clip, and the second the document's scroller.
  std::vector<Item> items;
};

}  // namespace bulkhead::display
