#include "ipc/polling.h"

#include "tests/support/runner/catch.h"

namespace bulkhead::ipc {
namespace {

// How many of these waits began by polling, if each message comes after `gap`.
int polled_waits(Polling& polling, int waits, Duration gap) {
  int polled = 0;
  for (int i = 0; i < waits; ++i) {
    if (polling.should_look_again({})) {
      ++polled;
      std::ignore = polling.should_look_again(TimePoint(gap));
    }
    polling.on_success(TimePoint(gap));
  }
  return polled;
}

}  // namespace

TEST_CASE("a reader polls while messages come close together, and stops when they do not") {
  Polling polling;
  CHECK(polled_waits(polling, 10, Duration(Polling::kWindow) / 4) == 0);
  CHECK(polled_waits(polling, 1000, Duration(Polling::kWindow) / 4) > 970);
  CHECK(polled_waits(polling, 1000, Polling::kWindow * 10) == 1);
  CHECK(polled_waits(polling, 1000, Duration(Polling::kWindow) / 4) > 950);
}

TEST_CASE("a reader all but stops polling when it keeps losing its core for it") {
  Polling polling;
  int polled = 0;
  for (int i = 0; i < 10'000; ++i) {
    const bool polls = polling.should_look_again({});
    if (polls) CHECK_FALSE(polling.should_look_again(TimePoint(Polling::kWindow * 3)));
    polling.on_success(TimePoint(Polling::kWindow * 3));
    polled += polls ? 1 : 0;
  }
  CHECK(polled > 0);
  CHECK(polled < 30);
}

}  // namespace bulkhead::ipc
