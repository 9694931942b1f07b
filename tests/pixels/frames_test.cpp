// What a headless browser's tabs look like, from their captured frames.
#include "common/file.h"
#include "tests/pixels/test_pages.h"

namespace bulkhead::test {
namespace {

bool maps_frames(int pid) {
  return must(read_file(fmt::format("/proc/{}/maps", pid))).find("bulkhead-frame") != std::string::npos;
}

bool has_thread(const boost::json::object& process, const char* name) {
  return std::ranges::any_of(process.at("threads").as_array(),
                             [&](const boost::json::value& thread) { return thread.at("name") == name; });
}

}  // namespace

TEST_CASE("Scrolling and a CSS animation go on while the main thread spins, and a script's animation stops") {
  PixelBrowser browser("moving.html");
  const Rect by_script = browser.screenshot().bounds_of(kBlue);
  CHECK(wait_until([&] { return browser.screenshot().bounds_of(kBlue) != by_script; }));

  browser.eval("setTimeout(spin)");
  browser.wait_for_console("spinning");
  const Picture before = browser.screenshot();
  const std::int64_t presented = browser.renderers()[0].at("frames_presented").as_int64();
  REQUIRE(before.bounds_of(kLime).is_empty());
  REQUIRE(before.bounds_of(kBlue).size() == Size{20, 20});

  browser.ok("scroll 1 900");
  Picture after;
  CHECK(wait_until([&] { return (after = browser.screenshot()).bounds_of(kRed) != before.bounds_of(kRed); }));
  CHECK(after.bounds_of(kRed).size() == Size{20, 20});
  CHECK(after.bounds_of(kLime) == Rect{0, 100, 400, 200});
  CHECK(after.bounds_of(kBlue) == before.bounds_of(kBlue));

  // With nobody asking for them.
  CHECK(
      wait_until([&] { return browser.renderers()[0].at("frames_presented").as_int64() > presented + 20; }));
}

TEST_CASE("A script's small scrolls are all drawn, within what was painted and beyond it") {
  PixelBrowser browser("long-with-fixed.html");
  for (int offset = 130; offset < 13'000; offset += 130) {
    browser.eval("scrollBy(0, 130)");
    const Picture picture = browser.screenshot();
    CAPTURE(offset);
    const int first_red_row = (200 - offset % 200) % 200;
    REQUIRE(picture.at(50, first_red_row) == kRed);
    REQUIRE(picture.at(50, first_red_row + 20) == kWhite);
    REQUIRE(picture.at(310, 10) == kBlue);
    REQUIRE(picture.at(310, 40) == kLime);
  }
}

TEST_CASE("A page that is made to spin as soon as it has loaded can still be seen and scrolled") {
  PixelBrowser browser("moving.html");
  browser.eval("setTimeout(spin)");
  browser.wait_for_console("spinning");
  browser.ok("scroll 1 1000");
  CHECK(browser.screenshot().at(200, 200) == kLime);
}

TEST_CASE("A cross-site frame is drawn above its parent's background and below what overlaps it") {
  PixelBrowser browser("embedder.html");
  REQUIRE(browser.renderers().size() == 2);
  Picture picture = browser.screenshot();
  CHECK(picture.bounds_of(kLime) == Rect{100, 100, 100, 100});
  CHECK(picture.bounds_of(kBlue) == Rect{90, 90, 30, 30});
  CHECK(picture.at(250, 150) == kYellow);

  browser.eval("document.querySelector('iframe').style.width = '100px', scrollTo(0, 120)");
  CHECK(browser.screenshot().bounds_of(kLime) == Rect{100, 0, 50, 80});

  browser.ok(fmt::format("kill {}", browser.renderers()[1].at("pid").as_int64()));
  picture = browser.screenshot();
  CHECK(picture.bounds_of(kLime).is_empty());
  CHECK(picture.at(120, 40) != kYellow);
}

TEST_CASE("A hidden tab holds no frames, and is drawn just for a screenshot") {
  PixelBrowser browser("form.html");
  browser.screenshot();
  const auto pid = static_cast<int>(browser.renderers()[0].at("pid").as_int64());
  const auto holds_nothing = [&] {
    return !maps_frames(pid) && !has_thread(browser.renderers()[0], "raster-1");
  };
  CHECK(maps_frames(pid));
  CHECK(has_thread(browser.renderers()[0], "compositor"));

  browser.ok("open about:blank");
  CHECK(wait_until(holds_nothing));
  browser.eval("document.body.style.background = 'blue'");
  CHECK(browser.screenshot().at(300, 200) == kBlue);
  CHECK(browser.eval("document.visibilityState") == "hidden");
  CHECK(wait_until(holds_nothing));
}

TEST_CASE("`run --screenshot` saves the viewport, even after a time-out") {
  const TestPages pages;
  const TemporaryFolder folder;
  const std::string file = folder.path() / "page.png";
  CHECK(run_bulkhead({"run", pages.url("embedder.html"), "--screenshot", file}).status == 0);
  CHECK(Picture::from_png(file).bounds_of(kYellow) == Rect{0, 0, 800, 600});

  const ProgramRun late = run_bulkhead({"run", "about:blank", "--screenshot", file, "--window-size=50,40",
                                        "--check=false", "--timeout=500ms"});
  CHECK(late.status == 3);
  CHECK(Picture::from_png(file).bounds_of(kWhite) == Rect{0, 0, 50, 40});

  const ProgramRun unwritable =
      run_bulkhead({"run", "about:blank", "--screenshot", folder.path() / "no/page.png"});
  CHECK(unwritable.status == 1);
  CHECK_THAT(unwritable.err, Catch::Contains("no/page.png"));
  CHECK(run_bulkhead({"run", "about:blank", "--window-size=0,99999"}).status == 2);
}

TEST_CASE("A headless browser loads no library for drawing") {
  PixelBrowser browser("form.html");
  browser.screenshot();
  const std::string maps = must(read_file(fmt::format("/proc/{}/maps", browser.process().pid())));
  for (const char* library : {"libSDL", "libpango", "libcairo"}) {
    CHECK(maps.find(library) == std::string::npos);
  }
}

}  // namespace bulkhead::test
