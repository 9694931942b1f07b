// Decides whether a thread that finds a queue empty, or full, polls it for a moment before it sleeps. Waking
// an idle core costs far more than a message does, so polling pays while messages come close together.
//
// Polling starts after a run of short waits. Each time that it finds nothing, it stops, and the run needed to
// start it again doubles. So it dies away when messages are rare, or when the peer has no core to run on.
#pragma once

#include <algorithm>
#include <chrono>
#include <optional>

#include "common/clock.h"

namespace bulkhead::ipc {

class Polling {
 public:
  // Long enough for an answer that the browser relays, with a sleeping thread to wake at each of four hops.
  static constexpr auto kWindow = std::chrono::milliseconds(1);

  bool is_waiting() const { return waiting_since_.has_value(); }
  bool is_under_way() const { return is_waiting() && short_waits_ >= short_waits_wanted_; }

  // Call it each time that the queue is not ready. False if it is time to sleep.
  bool should_look_again(TimePoint now) {
    if (!waiting_since_) waiting_since_ = now;
    if (is_under_way() && now - *waiting_since_ > kWindow) back_off();
    return is_under_way();
  }

  // Call it when the queue has become ready.
  void on_success(TimePoint now) {
    if (is_under_way()) {
      short_waits_wanted_ -= short_waits_wanted_ / 8;
    } else if (waiting_since_) {
      short_waits_ = now - *waiting_since_ < kShortWait ? short_waits_ + 1 : 0;
    }
    waiting_since_.reset();
  }

 private:
  // Longer than kWindow, since a wait that is spent asleep includes the time to wake.
  static constexpr auto kShortWait = 4 * kWindow;
  // Loading a page takes fewer messages than this, so most channels never poll.
  static constexpr int kFirstRun = 24;
  // At worst, one window is wasted in this many waits, which is two microseconds for each.
  static constexpr int kLongestRun = 512;

  void back_off() {
    short_waits_wanted_ = std::min(2 * short_waits_wanted_, kLongestRun);
    short_waits_ = 0;
  }

  std::optional<TimePoint> waiting_since_;
  int short_waits_ = 0;  // In a row.
  int short_waits_wanted_ = kFirstRun;
};

}  // namespace bulkhead::ipc
