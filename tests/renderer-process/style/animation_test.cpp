#include "renderer-process/style/animation/animation.h"

#include "tests/support/runner/catch.h"

namespace bulkhead::style {

TEST_CASE("a transition of 50 ms is over after three frames, as it is for scripts") {
  constexpr Duration kFrame = Duration(std::chrono::seconds(1)) / 60;
  const TimePoint start = TimePoint() + std::chrono::hours(1);
  const Animation transition{
      .kind = Animation::Kind::transition, .timing = {.duration = 0.05}, .resumed_at = start};
  CHECK(transition.sample_at(start).progress == 0.0);
  CHECK(transition.sample_at(start + 2 * kFrame).phase == Timing::Phase::active);
  CHECK(transition.sample_at(start + 3 * kFrame).phase == Timing::Phase::after);
}

}  // namespace bulkhead::style
