#include "browser-process/views/surface_frame.h"

#include <fcntl.h>

#include <limits>

#include "tests/support/must.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::test {
namespace {

constexpr Size kSize{40, 30};

msg::PresentFrame honest_frame() {
  return {.size = kSize,
          .memory = must(ipc::SharedRegion::allocate("test", msg::frame_buffer_bytes(kSize))),
          .slices = {msg::Plane{Rect::at({}, kSize)}}};
}

std::string verdict_on(const std::function<void(msg::PresentFrame&)>& change) {
  msg::PresentFrame frame = honest_frame();
  change(frame);
  SurfaceFrame kept;
  const Status accepted = kept.accept(std::move(frame));
  CHECK(kept.is_empty() == !accepted);
  return accepted ? "accepted" : accepted.error().message;
}

}  // namespace

TEST_CASE("A frame is refused if any size in it is wrong") {
  using Catch::Contains;
  using Frame = msg::PresentFrame;
  constexpr float kNotANumber = std::numeric_limits<float>::quiet_NaN();
  CHECK(verdict_on([](Frame&) {}) == "accepted");

  for (const Size size :
       {Size{0, 30}, {-40, -30}, {40.5, 30}, {kNotANumber, 30}, {16385, 1}, {16384, 16384}}) {
    CHECK_THAT(verdict_on([&](Frame& frame) { frame.size = size; }), Contains("impossible size"));
  }
  for (const Rect rect :
       {Rect{-1, 0, 5, 5}, {36, 0, 5, 5}, {0, 0, 5, 31}, {0, 0, 0, 5}, {0, 0, kNotANumber, 5}}) {
    CHECK_THAT(verdict_on([&](Frame& frame) { frame.slices = {msg::Plane{rect}}; }), Contains("outside"));
  }
  CHECK_THAT(verdict_on([](Frame& frame) { frame.slices.assign(5, msg::Plane{Rect::at({}, kSize)}); }),
             Contains("more planes"));
  CHECK_THAT(verdict_on([](Frame& frame) { frame.buffer = 2; }), Contains("does not exist"));
  CHECK_THAT(verdict_on([](Frame& frame) { frame.size.height = 31; }), Contains("does not match"));
  CHECK_THAT(verdict_on([](Frame& frame) { frame.memory.reset(); }), Contains("does not match"));
  CHECK_THAT(verdict_on([](Frame& frame) { frame.memory.reset(::open("/dev/zero", O_RDWR | O_CLOEXEC)); }),
             Contains("does not match"));
}

TEST_CASE("A buffer can be used again, but not for a larger frame") {
  SurfaceFrame kept;
  must(kept.accept(honest_frame()));
  msg::PresentFrame again = honest_frame();
  again.memory.reset();
  const Status accepted = kept.accept(std::move(again));
  CHECK(accepted);
  CHECK_FALSE(kept.accept({.size = {400, 300}, .slices = {msg::Plane{{0, 0, 400, 300}}}}));
}

}  // namespace bulkhead::test
