#include "renderer-process/layout/inline/caret.h"
#include "renderer-process/text/segmentation.h"
#include "tests/support/page/test_page.h"
#include "tests/support/realm/test_realm.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::test {
namespace {

using namespace std::string_literals;

float width_of(TestPage& page, const std::string& text) {
  page.set_text(page.element("text"), text);
  return page.rect("text").width;
}

}  // namespace

TEST_CASE("A control character is drawn as the font's missing glyph") {
  const js::TestRealm realm;
  TestPage page("", "<span id=text></span>");
  const float missing = width_of(page, "a\U0010FFFDb");
  CHECK(missing > width_of(page, "ab"));
  for (const std::string& control : {"\0"s, "\x01"s, "\f"s, "\x1B"s, "\x7F"s, "\u0085"s}) {
    CHECK(width_of(page, "a" + control + "b") == missing);
  }
}

TEST_CASE("A lone surrogate is drawn as the replacement character, in either direction and any case") {
  const js::TestRealm realm;
  const auto css = GENERATE("", "span { text-transform: uppercase }", "body { direction: rtl }");
  TestPage page(css, "<span id=text></span>");
  CHECK(width_of(page, "\u05D0\xED\xA0\x80 x\xED\xB0\x80") == width_of(page, "\u05D0\uFFFD x\uFFFD"));
}

TEST_CASE("A null does not hide the line breaks and the directions that follow it") {
  const std::string text = "\0\u4E00\u4E8C \u05D0"s;
  CHECK(text::find_line_breaks(text)[4]);
  CHECK(text::find_bidi_levels(text, false).back() == 1);
}

TEST_CASE("White space collapses across elements, unless it is preserved") {
  const js::TestRealm realm;
  TestPage page(
      "pre { font: inherit }",
      "<p><span id=one>a b</span></p><p><span id=many>a \n<i style='font: inherit'>  b</i></span></p>"
      "<pre><span id=kept>a  b</span></pre>");
  CHECK(page.rect("many").width == page.rect("one").width);
  CHECK(page.rect("kept").width > page.rect("one").width);
}

TEST_CASE("An inline element has a fragment on each of its lines") {
  const js::TestRealm realm;
  TestPage page("p { width: 0; margin: 0 }", "<p>one <b id=bold>two three <i>four</i></b> five</p>");
  const std::span<const layout::Fragment> fragments = page.box("bold").fragments();
  REQUIRE(fragments.size() == 3);
  CHECK(fragments[1].rect.y - fragments[0].rect.y == 20);
  CHECK((fragments[0].has_left_edge && !fragments[0].has_right_edge && fragments[2].has_right_edge));
}

TEST_CASE("The caret's place leads back to its offset") {
  const js::TestRealm realm;
  TestPage page("", "<textarea id=field>one  two\n\nthree</textarea>");
  const layout::Box& field = page.box("field");
  for (std::size_t offset = 0; offset <= 15; ++offset) {
    CHECK(layout::offset_nearest(field, layout::caret_rect(field, offset).center()) == offset);
  }
}

}  // namespace bulkhead::test
