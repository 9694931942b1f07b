// Moves a window's animations on at each frame, and fires their events:
// https://drafts.csswg.org/web-animations-1/#update-animations-and-send-events. It is part of that window.
#pragma once

#include <optional>
#include <vector>

#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/scope/supplement.h"

namespace bulkhead::web {

class WebAnimation;

// https://drafts.csswg.org/web-animations-1/#the-documenttimeline-interface
class DocumentTimeline final : public ScopedCell<Window> {
 public:
  static inline js::Interface base_interface{"AnimationTimeline", nullptr};
  BULKHEAD_INTERFACE("DocumentTimeline", &base_interface)

  DocumentTimeline(Window& window, double origin) : ScopedCell(window), origin_(origin) {}

  std::optional<double> current_time() const;  // Nothing once its window has gone.
  double time_at(TimePoint moment) const { return scope().timestamp(moment) - origin_; }

 private:
  double origin_;
};

class WindowAnimations final : public Supplement<WindowAnimations, Window> {
 public:
  BULKHEAD_INTERFACE("WindowAnimations", nullptr)

  explicit WindowAnimations(Window& window);

  void trace(js::Tracer& tracer) const override;

  DocumentTimeline& timeline();
  TimePoint now();

  // It is updated from the next frame on, and is kept alive, for as long as it needs that.
  void watch(WebAnimation& animation);
  void queue_event(WebAnimation& target, dom::Event& event);

 private:
  void update();
  void update_by(TimePoint deadline);

  DocumentTimeline* timeline_ = nullptr;
  std::vector<WebAnimation*> watched_;
  std::vector<std::pair<WebAnimation*, dom::Event*>> events_;
  TimePoint clock_checked_at_;
  loop::TaskId fallback_update_;
  TimePoint fallback_due_ = TimePoint::max();
};

}  // namespace bulkhead::web
