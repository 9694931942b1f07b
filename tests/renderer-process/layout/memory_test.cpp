// What the box tree takes up, and what is left of it once it has been shed.

#include <fmt/core.h>

#include "renderer-process/layout/geometry.h"
#include "renderer-process/text/word_cache.h"
#include "tests/support/page/test_page.h"
#include "tests/support/realm/test_realm.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::test {

TEST_CASE("A paragraph of twelve words and three inline elements takes under 1,400 bytes") {
  const js::TestRealm realm;
  TestPage page("",
                repeated("<p>Call <a><code>len()</code></a> to find out how <em>long</em> list number # is "
                         "right now.</p>\n",
                         100));
  CHECK(page.viewport_box().bytes() < std::size_t{100} * 1400);
}

TEST_CASE("Text and plain inline elements have no layout state, and indentation has no box") {
  const js::TestRealm realm;
  TestPage page("", "<div id=list>\n  <p><span id=plain>text</span></p>\n  <p></p>\n</div>");
  CHECK(std::ranges::distance(page.box("list").children()) == 2);
  CHECK_FALSE(page.box("plain").has_state());
  CHECK_FALSE(page.box("plain").first_child()->has_state());
  CHECK(page.rect("plain").width > 0);
}

TEST_CASE("A box keeps no copy of its text") {
  const js::TestRealm realm;
  TestPage page("", "<p id=text>short</p>");
  const std::size_t before = page.viewport_box().bytes();
  page.set_text(page.element("text"), std::string(250, 'i'));
  CHECK(page.viewport_box().bytes() == before);
}

TEST_CASE("The cache of shaped words stays within its bound") {
  const std::shared_ptr<text::Font> font = text::Font::get({{"serif"}, 16});
  const float width = font->width_of("word");
  std::size_t most = 0;
  for (int number = 0; number < 2000; ++number) {
    font->shape(fmt::format("{:0200}", number));
    most = std::max(most, text::word_cache_bytes());
  }
  CHECK(most > text::kMostWordCacheBytes / 2);
  CHECK(most < text::kMostWordCacheBytes * 3 / 2);
  CHECK(font->width_of("word") == width);
}

TEST_CASE("Shedding frees the boxes, and they come back where they were and scrolled as they were") {
  const js::TestRealm realm;
  TestPage page("#pane { height: 100px; overflow: auto }",
                "<div id=pane>" + repeated("<p id=inner#>row</p>", 50) + "</div>" +
                    repeated("<ol><li id=outer#>item <b>#</b></ol>", 100));
  TestPage::scroll(page.box("pane"), {0, 300});
  TestPage::scroll(page.viewport_box(), {0, 1000});
  const std::vector before{page.rect("inner20"), page.rect("outer70")};

  page.boxes().shed();
  CHECK(page.boxes().root().bytes() < 1000);
  CHECK(style::ElementData::find(page.element("outer70"))->layout == nullptr);

  CHECK(std::vector{page.rect("inner20"), page.rect("outer70")} == before);
  CHECK(layout::scroll_offset(page.box("pane")) == Point{0, 300});
  CHECK(layout::scroll_offset(page.viewport_box()) == Point{0, 1000});
}

}  // namespace bulkhead::test
