// The latest frames of a tab's processes, one upon another: what the tab looks like, and who is under the
// pointer. It points into those frames, so it is used at once. It belongs to the ui thread.
#pragma once

#include <set>
#include <vector>

#include "browser-process/views/bitmap.h"
#include "browser-process/views/surface_host.h"

namespace bulkhead {

// Where a local root is in its tab.
struct PlacedFrame {
  Point from_tab(Point point) const { return to_tab.inverse()->map(point); }

  const Frame* frame = nullptr;
  Size size;
  Affine to_tab;  // It has an inverse.
  Rect clip;      // What shows of it. It is not empty.
  float opacity = 1;
  bool takes_pointer = true;
};

class FrameStack {
 public:
  FrameStack(Surfaces& surfaces, const Tab& tab);

  // The main frame comes first.
  const std::vector<PlacedFrame>& frames() const { return frames_; }
  // Those that are drawn by their parents' processes. Only `frame` and `clip` are set.
  const std::vector<PlacedFrame>& inner_frames() const { return inner_frames_; }
  const PlacedFrame& frame_at(Point point) const;

  // Fills all of `target`, whose corner is the tab's.
  void draw(const PixelSpan& target) const;

 private:
  enum class Kind { frame, crashed_frame, plane, cover };

  struct Sheet {
    Kind kind;
    std::size_t owner;  // In frames_.
    Rect rect;          // In its owner.
    std::uint32_t* pixels = nullptr;
  };

  void add_frame(const PlacedFrame& placed);
  void add_embed(const PlacedFrame& parent, const msg::Embed& embed);
  void add_inner_frame(const PlacedFrame& root, const msg::InnerFrame& inner);
  const Frame* frame_laid_out_by(const PlacedFrame& root, FrameId id) const;

  Surfaces& surfaces_;
  std::vector<PlacedFrame> frames_;
  std::vector<PlacedFrame> inner_frames_;
  std::vector<Sheet> sheets_;  // From the back to the front.
  std::set<FrameId> embedded_;
};

}  // namespace bulkhead
