// Paint and hit testing look only near the viewport, and miss nothing that can be seen there.

#include "renderer-process/layout/geometry.h"
#include "tests/support/page/test_page.h"
#include "tests/support/realm/test_realm.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::test {
namespace {

using paint::Reach;

constexpr std::string_view kRows = ".row { height: 20px; background: #eee } img { width: 9px; height: 9px }";
constexpr display::Color kRed{255, 0, 0, 1};

std::string rows(int count) {
  return repeated("<div class=row id=row#><img>row #</div>", count);
}

const display::Scroller& page_scroller(const display::DisplayList& list) {
  return std::get<display::Scroller>(list.spaces[1].effect);
}

template <typename Drawing>
bool draws_in_red(TestPage& page) {
  return std::ranges::any_of(paint::paint(page, Reach::near).items, [](const display::Item& item) {
    const auto* drawing = std::get_if<Drawing>(&item.drawing);
    return drawing != nullptr && drawing->color == kRed;
  });
}

std::string id_at(TestPage& page, Point point) {
  const std::vector<dom::Element*> elements = paint::elements_at(page, point);
  return elements.empty() ? "" : std::string(elements[0]->id());
}

}  // namespace

TEST_CASE("A page ten times as long takes no more to paint") {
  const js::TestRealm realm;
  const auto cost_of = [](int count) {
    TestPage page(kRows, rows(count));
    TestPage::scroll(page.viewport_box(), {0, 4000});
    page.image_lookups = 0;
    const std::size_t bytes = paint::paint(page, Reach::near).bytes();
    return std::pair(bytes, page.image_lookups);
  };
  const auto [bytes, rows_visited] = cost_of(500);
  const auto [more_bytes, more_rows_visited] = cost_of(5000);
  CHECK(rows_visited > 30);
  CHECK(more_rows_visited <= rows_visited * 11 / 10);
  CHECK(more_bytes <= bytes * 11 / 10);
}

TEST_CASE("A small page is painted whole") {
  const js::TestRealm realm;
  TestPage page(kRows, repeated("<p style='height: 100px'>#</p>", 80));
  const display::DisplayList list = paint::paint(page, Reach::near);
  CHECK(list.items.size() == 80);
  CHECK(page_scroller(list).is_painted_at(page_scroller(list).most));
}

TEST_CASE("Every row is painted that a scroller says can be scrolled to") {
  const js::TestRealm realm;
  TestPage page(kRows, rows(3000));
  TestPage::scroll(page.viewport_box(), {0, 30'000});
  const display::DisplayList list = paint::paint(page, GENERATE(Reach::near, Reach::far));
  const Edges painted = page_scroller(list).painted;
  REQUIRE((painted.top >= 1000 && painted.bottom < 30'000));

  Rect covered;
  for (const display::Item& item : list.items) {
    if (std::holds_alternative<display::Fill>(item.drawing)) covered = covered.united(item.bounds);
  }
  CHECK(covered.y <= 30'000 - painted.top);
  CHECK(covered.bottom() >= 30'000 + TestPage::kViewport.height + painted.bottom);
}

TEST_CASE("A box is painted and hit where it is seen, however far away it is in the flow") {
  const js::TestRealm realm;
  const std::string_view placement = GENERATE(
      "position: fixed; top: 0", "position: absolute; top: 20000px", "position: relative; top: 20000px",
      "transform: translateY(20000px)", "margin-top: 20000px; position: relative");
  const std::string_view around = GENERATE("height: 0", "height: 0; overflow-x: clip");
  TestPage page(std::string(kRows) + "#far { width: 50px; height: 50px; background: red;" +
                    std::string(placement) + "} #around { display: flow-root;" + std::string(around) + "}",
                "<div id=around><div><div id=far></div></div></div>" + rows(1500));
  CAPTURE(placement, around);
  TestPage::scroll(page.viewport_box(), {0, 20'000});
  CHECK(draws_in_red<display::Fill>(page));
  CHECK(id_at(page, {25, 25}) == "far");
}

TEST_CASE("A positioned box is painted outside the scroller that it escapes") {
  const js::TestRealm realm;
  TestPage page(
      std::string(kRows) + "#pane { height: 100px; overflow: auto }",
      "<div id=pane>" + rows(1500) +
          "<div><b id=far style='position: absolute; top: 200px; background: red'>x</b></div></div>");
  CHECK(draws_in_red<display::Fill>(page));
  CHECK(id_at(page, {2, 210}) == "far");
}

TEST_CASE("A sticky header is painted far below its place") {
  const js::TestRealm realm;
  TestPage page("th { position: sticky; top: 0; background: red }",
                "<table><thead><tr><th id=head>head</thead>" + repeated("<tr><td>#", 1000) + "</table>");
  TestPage::scroll(page.viewport_box(), {0, 20'000});
  CHECK(draws_in_red<display::Fill>(page));
  CHECK(id_at(page, {10, 10}) == "head");
}

TEST_CASE("A shadow that comes with no layout is painted where it falls") {
  const js::TestRealm realm;
  TestPage page(kRows, rows(1500));
  TestPage::scroll(page.viewport_box(), {0, 20'000});
  CHECK_FALSE(draws_in_red<display::Shadow>(page));
  page.set_attribute(page.element("row100"), "style", "box-shadow: 0 18000px red");
  CHECK(draws_in_red<display::Shadow>(page));
}

TEST_CASE("A row's own change is painted where it overflows to") {
  const js::TestRealm realm;
  TestPage page(kRows, rows(1500));
  TestPage::scroll(page.viewport_box(), {0, 20'000});
  CHECK_FALSE(draws_in_red<display::Fill>(page));
  page.append(page.element("row100"), "<p style='position: relative; top: 18000px; background: red'>far</p>");
  CHECK(draws_in_red<display::Fill>(page));
}

TEST_CASE("Hit testing follows an inner scroller, and a change in a long list") {
  const js::TestRealm realm;
  TestPage page(std::string(kRows) + "#pane { height: 200px; overflow: auto }",
                "<div id=pane>" + rows(1000) + "</div>");
  TestPage::scroll(page.box("pane"), {0, 10'000});
  CHECK(id_at(page, {400, 30}) == "row501");
  page.remove(page.element("row3"));
  CHECK(id_at(page, {400, 30}) == "row502");
  CHECK(id_at(page, {400, 230}).empty());
}

TEST_CASE("Only the near lines of one long text are painted") {
  const js::TestRealm realm;
  TestPage page("", "<pre>" + repeated("line #\n", 10'000) + "</pre>");
  TestPage::scroll(page.viewport_box(), {0, 50'000});
  const std::size_t items = paint::paint(page, Reach::near).items.size();
  CHECK(items > 30);
  CHECK(items < 1500);
}

}  // namespace bulkhead::test
