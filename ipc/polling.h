// Whether a thread that finds a queue empty, or full, looks again for a moment before it sleeps. Waking an
// idle core costs far more than a message does, so that pays while a conversation is hot. It starts after a
// run of short waits, and each time that it does not pay it wants a run twice as long. That is how it stops
// when traffic is thin or cores are scarce.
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

  // After each fruitless look. False if it is time to sleep.
  bool should_look_again(TimePoint now) {
    if (!waiting_since_) waiting_since_ = now;
    if (is_under_way() && now - *waiting_since_ > kWindow) back_off();
    return is_under_way();
  }

  // After a look that ends a wait.
  void on_success(TimePoint now) {
    if (is_under_way()) {
      short_waits_wanted_ -= short_waits_wanted_ / 8;
    } else if (waiting_since_) {
      short_waits_ = now - *waiting_since_ < kShortWait ? short_waits_ + 1 : 0;
    }
    waiting_since_.reset();
  }

 private:
  // Longer than the window, as it was spent asleep.
  static constexpr auto kShortWait = 4 * kWindow;
  // Most channels never carry more than a page's load.
  static constexpr int kFirstRun = 24;
  // A wasted window is then spread over so many sleeps that it costs each two microseconds.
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
