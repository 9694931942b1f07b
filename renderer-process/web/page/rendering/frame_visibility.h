// What of a document the frames above it leave in sight. Nothing is worked out, and no message is sent, until
// something in the document or below it asks. It is part of its window, on the main thread.
#pragma once

#include <map>
#include <optional>

#include "common/geometry.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/scope/supplement.h"

namespace bulkhead::web {

class FrameVisibility final : public Supplement<FrameVisibility, Window> {
 public:
  BULKHEAD_INTERFACE("FrameVisibility", nullptr)

  // From now on the window has a rendering update whenever its frame moves or is clipped differently.
  explicit FrameVisibility(Window& window);

  // False until a parent in another process has answered.
  bool is_known() const;

  // The part of `rect` that is in sight. Both are in this window's viewport. `margin` widens the main frame's
  // viewport, if that is in this process.
  std::optional<Rect> visible_part(const Rect& rect, const Edges& margin = {}) const;

  // For a local root.
  void set_visible_area(std::optional<Rect> area);

  // Keeps a child frame told, wherever its document is.
  void watch_child(FrameId child);

 private:
  // Where a child frame is in the local root's viewport, and what is seen of its own.
  struct Placement {
    bool operator==(const Placement&) const = default;

    Affine to_local_root;
    std::optional<Rect> visible_area;
  };

  Placement placement_of(const Frame& child) const;
  void tell_children();

  std::map<FrameId, std::optional<Placement>> watched_children_;  // With what each was last told.
  std::optional<Rect> visible_area_;
  bool has_visible_area_ = false;
};

}  // namespace bulkhead::web
