// Brings the frames of all of a tab's processes up to date. A parent paints before its children, since it
// gives them their sizes. A main thread that is stuck is passed over, and its compositor draws what it has.
// A process that is stopped keeps its last frame. It belongs to the ui thread.
#pragma once

#include <functional>
#include <map>

#include "browser-process/views/surface_host.h"
#include "common/io_timer.h"

namespace bulkhead {

class FrameSync {
 public:
  // The tab's surfaces are shown for as long as this lives. `on_done` runs as a task, and may destroy it.
  FrameSync(UiThread& ui, Surfaces& surfaces, const Tab& tab, std::function<void()> on_done);

  // Call it when a compositor has answered.
  void advance();

 private:
  struct Progress {
    Subscription painting;
    std::optional<bool> has_painted;  // Once it has answered.
    bool is_past_painting = false;
    std::uint32_t frame_request = 0;  // Zero if there is nothing to wait for.
  };

  bool advance(SurfaceHost& surface);

  Surfaces& surfaces_;
  const Tab& tab_;
  std::function<void()> on_done_;
  std::map<DocumentId, Progress> progress_;
  IoTimer next_step_;
};

}  // namespace bulkhead
