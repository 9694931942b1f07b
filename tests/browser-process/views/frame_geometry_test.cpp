#include "browser-process/views/frame_geometry.h"

#include <cmath>

#include "tests/support/runner/catch.h"

namespace bulkhead::test {

TEST_CASE("A rectangle that a renderer claims is kept inside its frame") {
  constexpr Size kFrame{300, 150};
  CHECK(kept_within(kFrame, {10, 20, 30, 40}) == Rect{10, 20, 30, 40});
  CHECK(kept_within(kFrame, {-50, 100, 1000, 1000}) == Rect{0, 100, 300, 50});
  CHECK(kept_within(kFrame, {0, 1e9F, 10, 10}) == Rect{0, 150, 10, 0});
  CHECK(kept_within(kFrame, {10, 10, -20, INFINITY}) == Rect{10, 10, 0, 140});
  CHECK(kept_within(kFrame, {NAN, -INFINITY, NAN, INFINITY}) == Rect());
}

}  // namespace bulkhead::test
