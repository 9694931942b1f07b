#include <fmt/core.h>
#include <malloc.h>

#include "tests/renderer-process/style/styled_document.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::style {
namespace {

constexpr int kRules = 5000;

std::string large_sheet() {
  std::string css;
  for (int number = 0; number < kRules; ++number) {
    css += fmt::format(".rule-{0}{{color:#123;margin:{0}px 0;display:flex}}", number);
  }
  return css;
}

std::size_t allocated_bytes() {
  const struct mallinfo2 usage = mallinfo2();
  return usage.uordblks + usage.hblkhd;
}

TEST_CASE("An element's data is a few words, and a style a few hundred bytes") {
  CHECK(sizeof(ElementData) <= 5 * sizeof(void*));
  CHECK(sizeof(Declaration) <= 5 * sizeof(void*));
  CHECK(sizeof(ActiveRule) <= 2 * sizeof(void*));
  CHECK(sizeof(ComputedStyle) <= 400);
}

TEST_CASE("A rule with three declarations takes about 200 bytes besides its text") {
  const js::TestRealm realm;
  StyledDocument("", "").update();  // It makes the default rules.
  const std::string css = large_sheet();
  const std::size_t counted_before = shared_bytes();
  const std::size_t allocated_before = allocated_bytes();
  StyledDocument page(css, "<p class=rule-7>");
  CHECK(page.value("p", "margin-top") == "7px");

  const std::size_t counted = shared_bytes() + page.engine().bytes() - counted_before;
  CHECK((counted - css.size()) / kRules <= 150);
  // This includes the class's name and the allocator's overhead. A sanitizer's allocator reports nothing.
  CHECK(allocated_bytes() <= allocated_before + css.size() + std::size_t{250} * kRules);
}

TEST_CASE("Documents share a sheet, which goes with the last of them") {
  const js::TestRealm realm;
  StyledDocument("", "").update();
  const std::size_t before = Rule::bytes_in_process();
  {
    StyledDocument first(large_sheet(), "<p class=rule-7>");
    const std::size_t with_one = Rule::bytes_in_process();
    StyledDocument second(large_sheet(), "<p class=rule-7>");
    CHECK(Rule::bytes_in_process() == with_one);

    second.insert_rule("p.rule-7{margin-top:1px}", 0);
    CHECK(second.value("p", "margin-top") == "1px");
    CHECK(first.value("p", "margin-top") == "7px");
    CHECK(second.sheet().rules()[1] == first.sheet().rules()[0]);
  }
  CHECK(Rule::bytes_in_process() == before);
}

TEST_CASE("Elements that look alike share one style, also across updates") {
  const js::TestRealm realm;
  StyledDocument page(".a{order:1} .b{order:1}", repeat("<p class=a></p>", 500) + "<p class=b></p>");
  CHECK(page.update().cascades_run < 10);
  CHECK(style_of(page.find(".a")) == style_of(page.find(".b")));
  dom::Element& later = page.insert(*page.document().body(), "p");
  later.set_attribute("class"_name, "a");
  CHECK(page.update().cascades_run == 0);
  CHECK(style_of(later) == style_of(page.find(".a")));
}

TEST_CASE("An element that sets one custom property does not copy the hundreds that it inherits") {
  const js::TestRealm realm;
  std::string css = "*{--reset:0} html{";
  std::string body;
  for (int number = 0; number < 500; ++number) {
    css += fmt::format("--variable-{0}:{0}px;", number);
    body += fmt::format("<p style='--own:{}'></p>", number);
  }
  StyledDocument page(css, body);
  CHECK(page.value("p", "--variable-9") == "9px");
  CHECK(page.engine().bytes() / 500 < 900);
}

TEST_CASE("Styles that are no longer used do not pile up") {
  const js::TestRealm realm;
  StyledDocument page("", "<p><b></b></p>");
  dom::Element& element = page.find("p");
  const auto most_bytes_over = [&](int first, int end) {
    std::size_t most = 0;
    for (int step = first; step < end; ++step) {
      element.set_attribute("style"_name, fmt::format("text-indent:{0}px;--x:{0}", step));
      page.update();
      if (step % 100 == 0) most = std::max(most, page.engine().bytes());
    }
    return most;
  };
  const std::size_t early = most_bytes_over(0, 3000);
  CHECK(most_bytes_over(3000, 9000) < early * 3 / 2);
}

TEST_CASE("Shedding frees the tables, and a running transition and animation go on") {
  using namespace std::chrono_literals;
  const js::TestRealm realm;
  StyledDocument page(large_sheet() +
                          "p{top:0;transition:top 10s linear;animation:grow 10s linear} p.on{top:100px}"
                          "@keyframes grow{from{left:0}to{left:200px}}",
                      "<p>");
  page.update();
  page.find("p").set_attribute("class"_name, "on");
  page.update();
  const TimePoint start = TimePoint() + 1s;
  page.engine().timeline().start_waiting(start);

  const std::size_t before = page.engine().bytes();
  page.engine().shed();
  CHECK(page.engine().bytes() < before / 2);
  CHECK(page.update().elements_restyled == 0);

  page.engine().advance_animations(start + 5s);
  page.find("p").set_attribute("class"_name, "on rule-3");
  CHECK(page.value("p", "top") == "50px");
  CHECK(page.value("p", "left") == "100px");
  CHECK(page.value("p", "margin-top") == "3px");
}

}  // namespace
}  // namespace bulkhead::style
