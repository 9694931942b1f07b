#include "browser-process/network/request_scheduler.h"

namespace bulkhead {

RequestScheduler::Turn::Turn(RequestScheduler& scheduler, RequestPriority priority,
                             std::function<void()> start)
    : scheduler_(scheduler), priority_(priority), start_(std::move(start)) {
  std::list<Turn*>& waiting = scheduler.lane_for(priority).waiting;
  place_ = waiting.insert(waiting.end(), this);
  scheduler.start_what_fits();
}

RequestScheduler::Turn::~Turn() {
  Lane& lane = scheduler_.lane_for(priority_);
  if (start_) {
    lane.waiting.erase(place_);
  } else {
    --lane.running;
    scheduler_.start_what_fits_soon();
  }
}

// The lane whose oldest request may start now, if there is one.
RequestScheduler::Lane* RequestScheduler::next_lane() {
  if (normal_.running + low_.running >= kMostRunning) return nullptr;
  if (!normal_.waiting.empty()) return &normal_;
  return !low_.waiting.empty() && low_.running < kMostRunningAtLowPriority ? &low_ : nullptr;
}

void RequestScheduler::start_what_fits() {
  while (Lane* lane = next_lane()) {
    Turn& turn = *lane->waiting.front();
    lane->waiting.pop_front();
    ++lane->running;
    std::exchange(turn.start_, nullptr)();
  }
}

// When a page is left, all its requests end together. Those that were waiting must not be started in between.
void RequestScheduler::start_what_fits_soon() {
  if (next_lane() == nullptr || std::exchange(start_is_posted_, true)) return;
  tasks_.post([this] {
    start_is_posted_ = false;
    start_what_fits();
  });
}

}  // namespace bulkhead
