// From CSS and image files to pixels.
#include "tests/pixels/test_pages.h"

namespace bulkhead::test {
namespace {

// JPEG and blending both round.
bool is_near(std::uint32_t pixel, std::uint32_t wanted) {
  return std::ranges::all_of(std::array{0, 8, 16}, [&](int shift) {
    return std::abs(static_cast<int>((pixel >> shift) & 0xFF) - static_cast<int>((wanted >> shift) & 0xFF)) <=
           8;
  });
}

}  // namespace

TEST_CASE("Borders, radii, shadows, gradients, clips, stacking, opacity, transforms and text are painted") {
  const Picture page = PixelBrowser("paint.html").screenshot();
  const auto row = [&](int y, std::vector<std::uint32_t> columns) {
    for (std::uint32_t& each : columns) {
      each = page.at(static_cast<int>(each), y);
    }
    return columns;
  };
  CHECK(row(20, {5, 20, 35}) == std::vector{kBlue, kLime, kRed});
  CHECK(row(2, {52, 70, 88}) == std::vector{kWhite, kRed, kWhite});
  CHECK(row(20, {110, 130}) == std::vector{kWhite, kBlue});
  CHECK(row(20, {160, 180}) == std::vector{kRed, kBlue});
  CHECK(row(20, {230, 250}) == std::vector{kRed, kWhite});
  CHECK(row(20, {300, 320}) == std::vector{kLime, kRed});
  CHECK(is_near(page.at(20, 70), 0xCCCCFF));  // The group fades as one, so no red shows through.
  CHECK(page.bounds_of(kYellow) == Rect{65, 50, 10, 40});
  CHECK(page.at(120, 70) == kWhite);
  CHECK(page.at(14, 150) == 0x00FFFF);
}

TEST_CASE("Each image format is drawn, and a broken or huge image only fails to load") {
  PixelBrowser browser("images.html");
  const Picture page = browser.screenshot();
  for (int image = 0; image < 6; ++image) {
    CAPTURE(image);
    CHECK(is_near(page.at(4, 16 * image + 8), kRed));
    CHECK(is_near(page.at(28, 16 * image + 8), kBlue));
  }
  CHECK(browser.eval("[...document.images].map((image) => image.naturalWidth).join()") ==
        "32,32,32,32,32,0,0,0,0,0,0");
}

TEST_CASE("A page of huge sizes and very deep trees is laid out and drawn") {
  PixelBrowser browser("extremes.html");
  CHECK(browser.screenshot().bounds_of(kLime) == Rect{0, 0, 20, 20});
  CHECK(browser.eval("[...document.body.children].every((child) => child.offsetHeight < 2 ** 31)") == true);
}

TEST_CASE("Layers past the limit on tiles are left out", "[no-sanitizer]") {
  PixelBrowser browser("layers.html");
  CHECK(browser.screenshot().at(200, 150) == kBlue);
  browser.eval("document.body.prepend(...Array.from({length: 1000}, makeLayer))");
  // Until their animations have started, they are all one layer.
  browser.eval("new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))");
  CHECK(browser.screenshot().at(200, 150) == kRed);
}

}  // namespace bulkhead::test
