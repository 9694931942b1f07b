#include "tests/support/page/test_page.h"
#include "tests/support/realm/test_realm.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::test {
namespace {

template <typename Drawing>
std::vector<Drawing> drawings_of(TestPage& page) {
  std::vector<Drawing> drawings;
  for (const display::Item& item : paint::paint(page, paint::Reach::far).items) {
    if (const auto* drawing = std::get_if<Drawing>(&item.drawing)) drawings.push_back(*drawing);
  }
  return drawings;
}

}  // namespace

TEST_CASE("Boxes are painted by z-index, and blocks before floats before lines") {
  const js::TestRealm realm;
  TestPage page("div { width: 9px; height: 9px }",
                "<div style='background: rgb(6 0 0); position: relative; z-index: 1'></div>"
                "<div style='background: rgb(5 0 0); position: relative'></div>"
                "<span style='background: rgb(4 0 0)'>text</span>"
                "<div style='background: rgb(3 0 0); float: left'></div>"
                "<div style='background: rgb(2 0 0)'></div>"
                "<div style='background: rgb(1 0 0); position: relative; z-index: -1'></div>");
  std::vector<int> reds;
  for (const display::Fill& fill : drawings_of<display::Fill>(page)) {
    reds.push_back(fill.color.red);
  }
  CHECK(reds == std::vector{1, 2, 3, 4, 5, 6});
}

TEST_CASE("A line's glyphs are those of its text once that is collapsed and transformed") {
  const js::TestRealm realm;
  TestPage page("p { margin: 0 }",
                "<p>ONE TWO</p><p style='text-transform: uppercase'>\n  one \t\n two </p>");
  const std::vector<display::GlyphRun> runs = drawings_of<display::GlyphRun>(page);
  REQUIRE(runs.size() == 2);
  CHECK(runs[0].glyphs.size() == 6);
  CHECK(runs[1].glyphs == runs[0].glyphs);
}

TEST_CASE("A marker has the colour of its pseudo-element, and the item's text keeps its own") {
  const js::TestRealm realm;
  TestPage page("li { list-style: inside; color: rgb(2 0 0) } li::marker { color: rgb(1 0 0) }",
                "<li>text</li>");
  const std::vector<display::GlyphRun> runs = drawings_of<display::GlyphRun>(page);
  REQUIRE(runs.size() == 2);
  CHECK(runs[0].color.red == 1);
  CHECK(runs[1].color.red == 2);
}

TEST_CASE("A background that is clipped to text is masked by the glyphs, even if they are transparent") {
  const js::TestRealm realm;
  TestPage page("p { background: red; background-clip: text; color: transparent }", "<p>a<b>bc</b></p>");
  const display::DisplayList list = paint::paint(page, paint::Reach::far);
  REQUIRE(list.items.size() == 1);
  const auto& effects = std::get<display::Shared<display::Effects>>(list.spaces[list.items[0].space].effect);
  REQUIRE(effects->mask);
  CHECK(effects->mask->items.size() == 2);
}

TEST_CASE("A line that is too long ends in an ellipsis inside its box") {
  const js::TestRealm realm;
  TestPage page("p { width: 100px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis }",
                "<p>" + repeated("word ", 20) + "</p><div>\u2026</div>");
  const std::vector<display::GlyphRun> runs = drawings_of<display::GlyphRun>(page);
  REQUIRE(runs.size() == 2);
  CHECK(runs[0].glyphs.back().index == runs[1].glyphs[0].index);
  CHECK(runs[0].glyphs.back().position.x < 100 - 10);
}

}  // namespace bulkhead::test
