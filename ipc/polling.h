// Whether a thread that finds a queue empty, or full, looks again for a moment before it sleeps. Waking an
// idle core costs far more than a message does, so that pays while a conversation is hot. Each time that it
// does not pay it is left off for twice as long, which is how it stops when traffic is thin or cores are
// scarce.
#pragma once

#include <algorithm>
#include <chrono>
#include <optional>

#include "common/clock.h"

namespace bulkhead::ipc {

class Polling {
 public:
  // Long enough for a sleeping peer to wake and answer.
  static constexpr auto kWindow = std::chrono::microseconds(100);

  // After each fruitless look. False if it is time to sleep.
  bool should_look_again(TimePoint now) {
    if (!deadline_) {
      if (sleeps_left_ > 0) {
        --sleeps_left_;
        return false;
      }
      deadline_ = now + kWindow;
    }
    if (now < *deadline_) return true;
    deadline_.reset();
    sleeps_left_ = penalty_ = std::min(2 * penalty_ + 1, kLargestPenalty);
    return false;
  }

  void on_success() {
    if (!deadline_) return;
    deadline_.reset();
    penalty_ /= 2;
  }

 private:
  // A wasted window is then spread over so many sleeps that it costs each under a microsecond.
  static constexpr int kLargestPenalty = 255;
  // Most channels never carry more than a page's load.
  static constexpr int kFirstPenalty = 31;

  std::optional<TimePoint> deadline_;
  int penalty_ = kFirstPenalty;
  int sleeps_left_ = kFirstPenalty;
};

}  // namespace bulkhead::ipc
