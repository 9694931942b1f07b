// SVG, and CSS's clips, masks, filters and shadows. pages/cells.css says how their pages are made.
#include "tests/pixels/test_pages.h"

namespace bulkhead::test {
namespace {

constexpr int kCellSide = 40;
constexpr int kCellsPerRow = 10;

// The titles of the cells that do not look as they should.
std::string wrong_cells(PixelBrowser& browser, std::size_t expected_count) {
  const boost::json::array titles =
      browser
          .eval("[...document.querySelectorAll('body > [title]')].map((cell) => cell.getAttribute('title'))")
          .as_array();
  REQUIRE(titles.size() == expected_count);
  const Picture page = browser.screenshot();
  std::string wrong;
  int index = 0;
  for (const boost::json::value& title : titles) {
    const int x = index % kCellsPerRow * kCellSide;
    const int y = index++ / kCellsPerRow * kCellSide + kCellSide / 2;
    if (page.at(x + kCellSide / 4, y) != kLime || page.at(x + kCellSide * 3 / 4, y) != kWhite)
      wrong += fmt::format("{}; ", title.as_string().c_str());
  }
  return wrong;
}

// Images in CSS and sprite files are fetched when they are first painted.
void check_cells(PixelBrowser& browser, std::size_t count) {
  std::string wrong;
  const bool are_right = wait_until([&] { return (wrong = wrong_cells(browser, count)).empty(); });
  CAPTURE(wrong);
  CHECK(are_right);
}

}  // namespace

TEST_CASE("SVG is drawn inline, as an image and as a document") {
  PixelBrowser browser("svg.html");
  check_cells(browser, 40);
}

TEST_CASE("A change to an SVG element, or to one that it refers to, is drawn") {
  PixelBrowser browser("svg.html");
  check_cells(browser, 40);
  browser.eval("document.querySelector('[title=rect] rect').width.baseVal.value = 40");
  browser.eval("document.querySelector('#sprite rect').setAttribute('fill', 'red')");
  browser.eval("document.querySelector('#light rect').style.fill = 'white'");
  CHECK(wrong_cells(browser, 40) == "rect; hidden sprite; mask; ");
}

TEST_CASE("Extreme numbers in SVG spoil nothing else that is drawn") {
  PixelBrowser browser("svg-extremes.html");
  for (int round = 0; round < 20; ++round) {
    CAPTURE(round);
    REQUIRE(browser.screenshot().at(10, 10) == kLime);
    REQUIRE(browser.eval("editAndMeasure()") == 33);
  }
}

TEST_CASE("Clip paths, masks, filters and shadows are drawn") {
  PixelBrowser browser("effects.html");
  check_cells(browser, 23);
}

}  // namespace bulkhead::test
