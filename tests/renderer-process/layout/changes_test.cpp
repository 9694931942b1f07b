// A change redoes little, and gives what a fresh layout would.

#include <fmt/core.h>

#include <random>

#include "renderer-process/layout/geometry.h"
#include "tests/support/page/test_page.h"
#include "tests/support/realm/test_realm.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::test {
namespace {

constexpr std::string_view kRow = "<div id=row#><img><span id=text#>row #</span></div>";

// Moves a row to where no layout would put it, so that it shows whether its parent has placed it again.
class DisplacedRow {
 public:
  explicit DisplacedRow(const layout::Box& row) : row_(row) { row.mutable_state().rect.x = kNowhere; }

  bool was_placed_again() const { return row_.rect().x != kNowhere; }

 private:
  static constexpr float kNowhere = -12'345;

  const layout::Box& row_;
};

std::vector<dom::Element*> elements_of(const TestPage& page) {
  std::vector<dom::Element*> elements{&page.body()};
  page.body().find_descendant([&](dom::Element& element) {
    elements.push_back(&element);
    return false;
  });
  return elements;
}

// A line for each box.
void describe(const layout::Box& box, std::vector<std::string>& lines) {
  const auto text_of = [](const Rect& rect) {
    return fmt::format(" [{} {} {} {}]", rect.x, rect.y, rect.width, rect.height);
  };
  std::string line = fmt::format("kind {}", static_cast<int>(box.kind));
  if (box.kind == layout::Box::Kind::text) line += box.source_text();
  for (const Rect& rect : layout::client_rects(box)) {
    line += text_of(rect);
  }
  lines.push_back(line + " overflow" + text_of(box.overflow()));
  if (box.marker() != nullptr) describe(*box.marker(), lines);
  for (const layout::Box* child : box.children()) {
    describe(*child, lines);
  }
}

constexpr std::string_view kStyles[] = {"",
                                        "display: none",
                                        "display: contents",
                                        "display: block",
                                        "display: inline",
                                        "display: inline-block",
                                        "display: flex",
                                        "display: flex; flex-direction: column; height: 150px",
                                        "display: grid; grid-template-columns: auto 1fr",
                                        "display: table-cell; vertical-align: middle",
                                        "display: list-item; list-style: decimal",
                                        "border-collapse: collapse; border: 4px solid",
                                        "float: left; width: 30%",
                                        "clear: both; margin: 10px auto; width: 200px",
                                        "margin: -5px 0 20px",
                                        "position: relative; top: 3px; padding: 4px",
                                        "position: absolute; right: 5px",
                                        "position: fixed; bottom: 0",
                                        "overflow: auto; max-height: 50px",
                                        "height: 50%",
                                        "width: min-content",
                                        "transform: translate(5px)",
                                        "text-align: -webkit-center; font-size: 24px",
                                        "counter-increment: step",
                                        "color: red"};

constexpr std::string_view kMarkup[] = {"<div>some words</div>",
                                        "<div><div></div><p>a paragraph of <b>several</b> words</p></div>",
                                        "<span>inline <i>text</i> </span>",
                                        "<ol><li>one<li>two</ol>",
                                        "<table><tr><td>a<td>b c<tr><td colspan=2>d</table>",
                                        "<h2>counted</h2>",
                                        "<button>press</button><br>"};

// The same seed makes the same change to equal pages.
void change_at_random(TestPage& page, std::uint32_t seed) {
  std::mt19937 random(seed);
  const auto pick = [&](const auto& choices) { return choices[random() % std::size(choices)]; };
  dom::Element& element = *pick(elements_of(page));
  const auto kind = random() % 10;
  if (kind < 4) return page.set_attribute(element, "style", pick(kStyles));
  if (kind == 4 && &element != &page.body()) return page.remove(element);
  if (kind < 7 || element.first_element_child() != nullptr) return page.append(element, pick(kMarkup));
  page.set_text(element, repeated("word ", pick(std::array{0, 1, 1, 2, 40})));
}

}  // namespace

TEST_CASE("A change of text that leaves its row's size alone moves no other row") {
  const js::TestRealm realm;
  TestPage page(GENERATE("", "div { display: flex }", "div { display: grid }"), repeated(kRow, 100));
  const DisplacedRow other(page.box("row90"));
  page.image_lookups = 0;
  const float width = page.box("text50").first_child()->bounds().width;

  page.set_text(page.element("text50"), "a longer text than before");
  CHECK(page.box("text50").first_child()->bounds().width != width);
  CHECK_FALSE(other.was_placed_again());
  CHECK(page.image_lookups == 0);
}

TEST_CASE("A row that grows moves the later rows, without building or laying them out again") {
  const js::TestRealm realm;
  TestPage page("", repeated(kRow, 100));
  const float top = page.rect("row90").y;
  const layout::Fragment* const fragment = page.box("text90").fragments().data();
  page.image_lookups = 0;

  page.set_attribute(page.element("row50"), "style", "height: 120px");
  page.append(page.body(), "<div>one more</div>");
  CHECK(page.rect("row90").y == top + 100);
  CHECK(page.box("text90").fragments().data() == fragment);
  CHECK(page.image_lookups == 0);
}

TEST_CASE("Only an attribute that layout reads has a box built again") {
  const js::TestRealm realm;
  TestPage page("b::after { content: attr(title) }", "<ol id=list><li id=item><b id=label></b></ol>");
  const DisplacedRow item(page.box("item"));
  page.set_attribute(page.element("list"), "aria-busy", "true");
  page.viewport_box();
  CHECK_FALSE(item.was_placed_again());

  page.set_attribute(page.element("list"), "start", "7");
  page.set_attribute(page.element("label"), "title", "text");
  CHECK(page.box("item").marker()->first_child()->source_text().starts_with("7."));
  CHECK(page.box("label").first_child()->first_child()->source_text() == "text");
}

TEST_CASE("Removing an item renumbers those after it") {
  const js::TestRealm realm;
  TestPage page("", "<ol>" + repeated("<li id=item#>", 3) + "</ol>");
  CHECK(page.box("item2").marker()->first_child()->source_text().starts_with("3."));
  page.remove(page.element("item0"));
  CHECK(page.box("item2").marker()->first_child()->source_text().starts_with("2."));
}

TEST_CASE("After any series of changes, the boxes are those of a fresh layout") {
  const js::TestRealm realm;
  constexpr std::string_view kCss = "h2::before { counter-increment: step; content: counter(step) }";
  const std::uint32_t series = GENERATE(range(0U, 12U));
  TestPage kept(kCss, "");
  TestPage fresh(kCss, "");
  for (std::uint32_t step = 0; step < 150; ++step) {
    change_at_random(kept, series * 1000 + step);
    change_at_random(fresh, series * 1000 + step);
    if (step % 5 == 0) continue;  // Some changes come together.
    fresh.boxes().shed();
    std::vector<std::string> kept_lines;
    std::vector<std::string> fresh_lines;
    describe(kept.viewport_box(), kept_lines);
    describe(fresh.viewport_box(), fresh_lines);
    CAPTURE(series, step);
    const auto [kept_line, fresh_line] = std::ranges::mismatch(kept_lines, fresh_lines);
    REQUIRE((kept_line == kept_lines.end() ? "" : *kept_line) ==
            (fresh_line == fresh_lines.end() ? "" : *fresh_line));
  }
}

}  // namespace bulkhead::test
