#include "browser-process/views/frame_sync.h"

#include <algorithm>

namespace bulkhead {
namespace {

// Nothing announces that a main thread is stuck, so this is how often to look.
constexpr auto kLookAgain = std::chrono::milliseconds(50);

// A task that has run for this long may never end. A page that has shown nothing yet gets longer, as the only
// other picture is a blank one.
constexpr Duration kPatience = std::chrono::milliseconds(500);
constexpr Duration kPatienceForFirstPaint = std::chrono::seconds(3);

bool is_stuck(const SurfaceHost& surface) {
  const RendererHost& renderer = surface.document().renderer();
  if (renderer.is_hung() || surface.document().dialog_holding_renderer() != nullptr) return true;
  const bool is_blank = surface.frame().is_empty();
  return !renderer.is_rendering() && renderer.busy_for() > (is_blank ? kPatienceForFirstPaint : kPatience);
}

}  // namespace

FrameSync::FrameSync(UiThread& ui, Surfaces& surfaces, const Tab& tab, std::function<void()> on_done)
    : surfaces_(surfaces), tab_(tab), on_done_(std::move(on_done)), next_step_(ui.io()) {
  advance();
}

void FrameSync::advance() {
  if (!on_done_) return;
  bool is_done = true;
  for (SurfaceHost* surface : surfaces_.in(tab_)) {
    is_done &= advance(*surface);
  }
  if (is_done) return next_step_.start({}, std::exchange(on_done_, nullptr));
  next_step_.start(kLookAgain, [this] { advance(); });
}

bool FrameSync::advance(SurfaceHost& surface) {
  const DocumentHost& document = surface.document();
  const SurfaceHost* parent = surfaces_.around(document.frame());
  if (parent != nullptr && !progress_[parent->document().id()].is_past_painting) return false;

  Progress& progress = progress_[document.id()];
  if (document.renderer().is_stopped()) {
    progress.is_past_painting = true;
    return true;
  }
  if (progress.is_past_painting) return surface.has_answered(progress.frame_request);
  if (!progress.painting) {
    progress.painting = document.ask(msg::Paint{}, [this, &progress](const Result<std::string>& answer) {
      progress.has_painted = static_cast<bool>(answer);
      advance();
    });
  }
  if (!progress.has_painted.has_value() && !is_stuck(surface)) return false;

  progress.is_past_painting = true;
  if (!surface.is_shown() || (progress.has_painted != true && !surface.has_running_compositor())) return true;
  progress.frame_request = surface.request_frame();
  return false;
}

}  // namespace bulkhead
