// What the wheel, the keys and the scrollbars do to a surface's scrollers. It belongs to the compositor
// thread.
#pragma once

#include <functional>
#include <optional>

#include "ipc/messages/input.h"
#include "renderer-process/compositor/placement.h"
#include "renderer-process/raster/layer_list.h"

namespace bulkhead::compositor {

// Scrollbars are overlays, so they take no room from the page.
struct Thumb {
  Rect rect;  // In the scroller's parent.
  bool is_vertical = false;
  float scroll_per_pixel = 0;
};

std::vector<Thumb> thumbs_of(const display::Space& scroller, const ScrollOffsets& offsets);

// The page scrolls for it, unless the page has another use for it.
bool is_scrolling_key(const msg::KeyInput& key);

class Scrolling {
 public:
  using Listener = std::function<void(const display::Space& scroller, Point offset)>;

  explicit Scrolling(Listener on_scrolled) : on_scrolled_(std::move(on_scrolled)) {}

  const ScrollOffsets& offsets() const { return offsets_; }
  void use(const raster::LayerList& layers);  // The list must last until the next call.
  void forget_layers() { layers_ = nullptr; }

  // These return the delta if nothing could move, and otherwise zero.
  Point on_wheel(const msg::WheelInput& wheel);
  Point on_key(const msg::KeyInput& key);
  Point scroll_around(FrameId frame, Point delta);

  // True if a scrollbar has taken it.
  bool on_mouse(const msg::MouseInput& mouse);

 private:
  struct Drag {
    display::StableId scroller;
    Thumb thumb;
    Point start;
    Point offset_at_start;
  };

  const std::vector<display::Space>& spaces() const { return layers_->list().spaces; }
  Placements placements() const;
  display::SpaceIndex find(display::StableId scroller) const;
  display::SpaceIndex scroller_at(const Placements& placed, Point point) const;
  std::optional<Drag> grab_thumb(const Placements& placed, display::SpaceIndex from, Point point) const;
  std::vector<display::SpaceIndex> chain_from(display::SpaceIndex space) const;
  Point scroll_chain(display::SpaceIndex from, const std::function<Point(Size port)>& delta_for);
  bool scroll_to(const display::Space& scroller, Point offset);

  Listener on_scrolled_;
  const raster::LayerList* layers_ = nullptr;
  ScrollOffsets offsets_;
  display::StableId last_clicked_;  // Keys scroll it.
  std::optional<Drag> drag_;
};

}  // namespace bulkhead::compositor
