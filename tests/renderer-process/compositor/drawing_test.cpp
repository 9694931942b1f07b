#include <limits>

#include "tests/renderer-process/compositor/test_compositor.h"

namespace bulkhead::test {

constexpr display::SpaceIndex kPage = TestList::kPage;

TEST_CASE("Items are drawn in order, through their clips and transforms, across the edges of tiles") {
  TestList list;
  list.fill(kPage, {200, 200, 100, 100}, kRed);
  list.fill(list.add_space(kPage, display::Clip{{{0, 0, 260, 260}}}), {250, 250, 50, 50}, kGreen);
  list.fill(list.add_space(kPage, display::Transform{{{.a = 2, .d = 2, .e = 10}}}), {0, 0, 10, 10}, kBlue);
  TestCompositor compositor;
  compositor.show(list);

  CHECK(compositor.pixel(199, 200) == kWhitePixel);
  CHECK(compositor.pixel(200, 200) == kRedPixel);
  CHECK(compositor.pixel(255, 255) == kGreenPixel);
  CHECK(compositor.pixel(259, 259) == kGreenPixel);
  CHECK(compositor.pixel(260, 259) == kRedPixel);
  CHECK(compositor.pixel(29, 19) == kBluePixel);
  CHECK(compositor.pixel(30, 19) == kWhitePixel);
}

TEST_CASE("Items under one opacity fade as a group") {
  TestList list;
  const display::SpaceIndex faded = list.add_space(kPage, display::Opacity{{0.5}});
  list.fill(faded, {0, 0, 20, 20}, kRed);
  list.fill(faded, {10, 0, 20, 20}, kBlue);
  TestCompositor compositor;
  compositor.show(list);

  CHECK(compositor.pixel(15, 5) == compositor.pixel(25, 5));
  CHECK(compositor.pixel(15, 5) == 0xFF7F7FFF);
}

TEST_CASE("Each side of a border has its own colour, and a shadow fades outside its box") {
  TestList list;
  const Rect box{50, 50, 100, 100};
  list.add(kPage, box.outset(30), display::Shadow{.box = {box}, .blur = 10, .color = display::kBlack});
  list.add(kPage, box, display::Border{{box}, {10, 10, 10, 10}, {kRed, kGreen, kBlue, kRed}});
  TestCompositor compositor;
  compositor.show(list);

  CHECK(compositor.pixel(100, 59) == kRedPixel);
  CHECK(compositor.pixel(55, 55) == kRedPixel);  // No seam at the mitre.
  CHECK(compositor.pixel(140, 100) == kGreenPixel);
  CHECK(compositor.pixel(100, 140) == kBluePixel);
  CHECK(compositor.pixel(100, 60) == kWhitePixel);
  CHECK(compositor.pixel(150, 100) < compositor.pixel(155, 100));
  CHECK(compositor.pixel(155, 100) < kWhitePixel);
  CHECK(compositor.pixel(170, 100) == kWhitePixel);
}

TEST_CASE("Senseless numbers spoil nothing else") {
  constexpr float kHuge = 1e30F;
  constexpr float kNotANumber = std::numeric_limits<float>::quiet_NaN();
  TestList list;
  list.fill(kPage, {-1e7F, -1e7F, kHuge, kHuge}, kGreen);
  list.fill(kPage, {kNotANumber, 0, 10, kNotANumber}, kRed);
  list.fill(list.add_space(kPage, display::Transform{{{.a = 0}}}), {0, 0, 400, 300}, kRed);
  list.fill(list.add_space(kPage, display::Transform{{{.a = kNotANumber}}}), {0, 0, 400, 300}, kRed);
  list.add(kPage, {0, 0, 9, 9}, display::Shadow{.box = {{0, 0, 5, 5}}, .blur = kHuge});
  list.fill(kPage, {0, 0, 10, 10}, kBlue);
  TestCompositor compositor;
  compositor.show(list);

  CHECK(compositor.pixel(5, 5) == kBluePixel);
  CHECK(compositor.pixel(399, 299) == kGreenPixel);
}

TEST_CASE("A list that draws the same as the last makes no frame") {
  TestList list;
  list.fill(kPage, {0, 0, 400, 300}, kRed);
  TestCompositor compositor;
  compositor.show(list);
  compositor.show(list);
  CHECK(compositor.status.frames_presented == 1);

  list.fill(kPage, {300, 280, 10, 10}, kBlue);
  compositor.show(list);
  CHECK(compositor.status.frames_presented == 2);
  CHECK(compositor.pixel(305, 285) == kBluePixel);
}

TEST_CASE("An animation runs to its end on one commit") {
  const TimePoint end = SteadyClock().now() + std::chrono::milliseconds(100);
  const auto at = [end](TimePoint time) { return Affine{.e = time < end ? 0.0 : 100.0}; };
  TestList list;
  list.fill(list.add_space(kPage, display::Transform{{.at = at, .until = end}}), {0, 0, 10, 10}, kRed);
  TestCompositor compositor;
  compositor.show(list);

  compositor.run_until([&] { return compositor.pixel(105, 5) == kRedPixel; });
  CHECK(compositor.pixel(5, 5) == kWhitePixel);
}

TEST_CASE("Only what overlaps another process's frame gets a plane above it") {
  const Rect place{100, 100, 100, 100};
  TestList list;
  list.add(kPage, place, display::RemoteFrame{{9}, place});
  list.fill(kPage, {10, 10, 20, 20}, kRed);
  TestCompositor compositor;
  compositor.show(list);
  REQUIRE(compositor.slices().size() == 2);
  CHECK(std::get<msg::Embed>(compositor.slices()[1]).clip == place);

  list.items.pop_back();
  list.fill(kPage, {190, 190, 20, 20}, kRed);
  list.add(kPage, {190, 190, 20, 20}, display::PointerTarget{});
  compositor.show(list);
  REQUIRE(compositor.slices().size() == 4);
  CHECK(std::get<msg::Plane>(compositor.slices()[2]).rect == Rect{189, 189, 22, 22});
  CHECK(std::get<msg::Cover>(compositor.slices()[3]).rect == Rect{190, 190, 20, 20});
  CHECK(compositor.pixel(195, 195) == kWhitePixel);
}

}  // namespace bulkhead::test
