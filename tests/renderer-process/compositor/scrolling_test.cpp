#include <filesystem>

#include "common/file.h"
#include "tests/renderer-process/compositor/test_compositor.h"

namespace bulkhead::test {
namespace {

// Red, then green from 1,000 pixels down, under a fixed blue corner.
TestList long_page(float height = 2000) {
  TestList list(height);
  list.fill(TestList::kPage, {0, 0, 400, 1000}, kRed);
  list.fill(TestList::kPage, {0, 1000, 400, height - 1000}, kGreen);
  list.fill(0, {0, 0, 10, 10}, kBlue);
  return list;
}

// The last that the main thread has been told, since it last looked.
std::optional<compositor::Scrolled> last_scroll(TestCompositor& compositor) {
  std::optional<compositor::Scrolled> last;
  for (const compositor::News& news : compositor.main_end->take_news()) {
    if (const auto* scrolled = std::get_if<compositor::Scrolled>(&news)) last = *scrolled;
  }
  return last;
}

bool has_raster_thread() {
  for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task")) {
    const Result<std::string> name = read_file(thread.path() / "comm");
    if (name && name->starts_with("raster-")) return true;
  }
  return false;
}

}  // namespace

TEST_CASE("The wheel scrolls the page but not what is fixed, and stops at the end") {
  TestCompositor compositor;
  compositor.show(long_page());

  CHECK(compositor.turn_wheel({5, 5}, 900) == Point{});
  CHECK(compositor.pixel(50, 99) == kRedPixel);
  CHECK(compositor.pixel(50, 100) == kGreenPixel);
  CHECK(compositor.pixel(5, 5) == kBluePixel);
  CHECK(compositor.turn_wheel({5, 5}, 5000) == Point{});
  CHECK(compositor.turn_wheel({5, 5}, 30) == Point{0, 30});
  CHECK(last_scroll(compositor)->offset == Point{0, 1700});
}

TEST_CASE("A hidden surface sheds its display list and its pixels, and keeps its scroll offset") {
  TestCompositor compositor;
  auto list = std::make_shared<const display::DisplayList>(long_page());
  const std::weak_ptr<const display::DisplayList> held = list;
  compositor.main_end->commit(TestCompositor::kDocument, std::move(list), true);
  compositor.catch_up();
  compositor.turn_wheel({5, 5}, 900);
  compositor.run_until([&] { return compositor.main_end->pixel_bytes() > 0; });

  compositor.hide();
  compositor.main_end->shed(TestCompositor::kDocument);
  compositor.run_until([&] { return held.expired() && compositor.main_end->pixel_bytes() == 0; });

  compositor.unhide();
  compositor.show(long_page());
  CHECK(compositor.pixel(50, 99) == kRedPixel);
  CHECK(compositor.pixel(50, 100) == kGreenPixel);
}

TEST_CASE("News for a busy main thread adds up instead of piling up") {
  TestCompositor compositor;
  compositor.show(long_page());
  for (int turn = 0; turn < 5; ++turn) {
    compositor.turn_wheel({5, 5}, 10);
  }
  const std::vector<compositor::News> news = compositor.main_end->take_news();
  REQUIRE(news.size() == 2);
  CHECK(std::get<msg::WheelInput>(std::get<compositor::ForwardedInput>(news[0]).input).delta_y == 50);
  CHECK(std::get<compositor::Scrolled>(news[1]).offset.y == 50);
}

TEST_CASE("A commit keeps the user's scroll, unless a script has scrolled since") {
  TestList list = long_page();
  TestCompositor compositor;
  compositor.show(list);
  compositor.turn_wheel({5, 5}, 1000);
  compositor.show(list);
  CHECK(compositor.pixel(50, 50) == kGreenPixel);

  ++std::get<display::Scroller>(list.spaces[TestList::kPage].effect).generation;
  compositor.show(list);
  CHECK(compositor.pixel(50, 50) == kRedPixel);
}

TEST_CASE("The wheel moves the scroller under it, then the page, and nothing that is covered") {
  TestList list = long_page();
  const display::SpaceIndex inner =
      list.add_space(TestList::kPage, display::Scroller{.port = {100, 100, 100, 100}, .most = {0, 50}});
  list.fill(inner, {100, 100, 100, 150}, kBlue);
  list.add(TestList::kPage, {100, 100, 20, 100}, display::PointerTarget{});
  const display::StableId page = list.spaces[TestList::kPage].id;
  TestCompositor compositor;
  compositor.show(list);

  compositor.turn_wheel({110, 150}, 1);
  CHECK(last_scroll(compositor)->scroller == page);
  compositor.turn_wheel({150, 150}, 80);
  CHECK(last_scroll(compositor)->scroller == list.spaces[inner].id);
  compositor.turn_wheel({150, 150}, 80);
  CHECK(last_scroll(compositor)->scroller == page);
}

TEST_CASE("A key scrolls if the page does not use it, or cannot say") {
  const msg::KeyInput down{.key = "ArrowDown"};
  TestCompositor compositor;
  compositor.show(long_page());

  compositor.send(down);
  compositor.main_end->on_input_handled(TestCompositor::kDocument, compositor.last_input, true);
  compositor.catch_up();
  CHECK_FALSE(last_scroll(compositor));

  compositor.send(down);
  compositor.main_end->on_input_handled(TestCompositor::kDocument, compositor.last_input, false);
  compositor.catch_up();
  CHECK(last_scroll(compositor)->offset.y == 40);

  compositor.status.busy_since = 1;
  compositor.send(msg::KeyInput{.key = "End"});
  CHECK(last_scroll(compositor)->offset.y == 1700);
}

TEST_CASE("Dragging a scrollbar scrolls, and the page hears nothing of the mouse") {
  const msg::MouseButtons held = msg::bit_of(msg::MouseButton::left);
  TestCompositor compositor;
  compositor.show(long_page());
  CHECK(compositor.pixel(394, 20) != kRedPixel);

  compositor.send(msg::MouseInput{msg::MouseAction::down, 394, 20, msg::MouseButton::left, held});
  compositor.send(msg::MouseInput{.x = 200, .y = 299, .buttons = held});
  compositor.send(msg::MouseInput{msg::MouseAction::up, 200, 299, msg::MouseButton::left});
  const std::vector<compositor::News> news = compositor.main_end->take_news();
  REQUIRE(news.size() == 1);
  CHECK(std::get<compositor::Scrolled>(news[0]).offset.y == 1700);
}

TEST_CASE("A very long page has tiles only near the viewport") {
  const compositor::Placements placements = compositor::place_spaces(long_page(100'000), {}, {});
  CHECK(placements[TestList::kPage].near.height < 1500);

  TestCompositor compositor;
  compositor.show(long_page(100'000));
  compositor.turn_wheel({5, 5}, 99'000);
  CHECK(compositor.pixel(50, 50) == kGreenPixel);
}

TEST_CASE("Hiding a surface ends the raster threads and frees the frames") {
  TestCompositor compositor;
  compositor.show(long_page());
  CHECK(has_raster_thread());
  compositor.hide();
  compositor.run_until([] { return !has_raster_thread(); });
  CHECK_THAT(*read_file("/proc/self/maps"), !Catch::Contains("bulkhead-frame"));
}

}  // namespace bulkhead::test
