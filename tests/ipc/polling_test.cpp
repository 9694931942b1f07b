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
    polling.on_success();
  }
  return polled;
}

}  // namespace

TEST_CASE("a reader polls while messages come close together, and all but stops when they do not") {
  Polling polling;
  CHECK(polled_waits(polling, 20, Polling::kWindow / 2) == 0);
  CHECK(polled_waits(polling, 1000, Polling::kWindow / 2) > 980);
  CHECK(polled_waits(polling, 1000, Polling::kWindow * 2) < 15);
  CHECK(polled_waits(polling, 1000, Polling::kWindow / 2) > 700);
}

}  // namespace bulkhead::ipc
