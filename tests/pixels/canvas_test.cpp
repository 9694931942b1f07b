// From canvases and web fonts to pixels.
#include "tests/pixels/test_pages.h"

namespace bulkhead::test {

TEST_CASE("A canvas is scaled to its box, over its background, and is shown again when it changes") {
  PixelBrowser browser("canvas.html");
  const Picture before = browser.screenshot();
  CHECK(before.at(49, 90) == kRed);
  CHECK(before.at(50, 90) == kYellow);

  browser.eval("context.clearRect(0, 0, 10, 10), context.fillRect(5, 0, 5, 10), 0");
  const Picture after = browser.screenshot();
  CHECK(after.at(20, 90) == kYellow);
  CHECK(after.at(80, 90) == kRed);
}

TEST_CASE("A worker's canvas shows new frames while the main thread is stuck") {
  PixelBrowser browser("canvas.html");
  const auto comes_to_show = [&](std::uint32_t color) {
    return wait_until([&] { return browser.screenshot().at(150, 50) == color; });
  };
  REQUIRE(comes_to_show(kBlue));
  browser.error("eval 1 worker.postMessage(0), alert()");
  CHECK(comes_to_show(kLime));
  CHECK(comes_to_show(kRed));

  // They come without a screenshot to ask for them, too.
  const auto presented = [&] {
    return browser.renderers().front().at("frames_presented").to_number<std::int64_t>();
  };
  const std::int64_t before = presented();
  CHECK(wait_until([&] { return presented() > before + 5; }));
}

TEST_CASE("A worker gets no animation frames while its tab is hidden") {
  PixelBrowser browser("canvas.html");
  browser.open("web-fonts.html");
  REQUIRE(wait_until([&] { return browser.eval("document.hidden") == true; }));
  // The worker gives its first frame 200 ms to come.
  CHECK(browser.eval("framesInWorker()") == 0);
  browser.ok("switch 1");
  CHECK(wait_until([&] { return browser.eval("framesInWorker()") != 0; }));
}

TEST_CASE("A canvas's pixels count in the memory ledger until it is made smaller") {
  PixelBrowser browser("canvas.html");
  const auto image_kib = [&] {
    return browser.renderers().front().at("memory").at("images").to_number<std::int64_t>();
  };
  browser.eval("plain.width = plain.height = 2048, context.fillRect(0, 0, 1, 1), 0");
  CHECK(wait_until([&] { return image_kib() >= 16 << 10; }));
  browser.eval("plain.width = plain.height = 1");
  CHECK(wait_until([&] { return image_kib() < 1 << 10; }));
}

TEST_CASE("Text that waits for its font is invisible, unless font-display is swap") {
  PixelBrowser browser("web-fonts.html");
  CHECK(browser.eval("['auto', 'block', 'swap', 'fallback', 'optional'].filter(showsWhileLoading).join()") ==
        "swap");
}

TEST_CASE("Text, a ligature and generated content are drawn with a web font") {
  const Picture page = PixelBrowser("web-fonts.html").screenshot();
  CHECK(page.bounds_of(kRed) == Rect{0, 0, 80, 40});
  CHECK(page.bounds_of(kBlue) == Rect{0, 40, 30, 40});
  CHECK(page.bounds_of(kLime) == Rect{0, 80, 30, 40});
}

}  // namespace bulkhead::test
