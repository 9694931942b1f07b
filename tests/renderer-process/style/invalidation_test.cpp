#include "renderer-process/dom/tree_mutation.h"
#include "tests/renderer-process/style/styled_document.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::style {
namespace {

constexpr int kRows = 1000;

std::string long_list() {
  return "<ul>" + repeat("<li><span></span></li>", kRows / 2) +
         "<li id=middle><span></span><b class=target></b></li>" +
         repeat("<li><span></span></li>", kRows / 2 - 1) + "</ul>";
}

TEST_CASE("A class restyles only the elements that selectors tie to it") {
  const js::TestRealm realm;
  StyledDocument page(".own{order:1} .above .target{order:2} .parent>*{order:3} .inherited{color:red}",
                      long_list());
  page.update();
  const auto [name, restyled] = GENERATE(table<std::string, std::uint64_t>(
      {{"unknown", 1}, {"own", 1}, {"above", 2}, {"parent", 1 + kRows}, {"inherited", 2 + 2 * kRows}}));
  page.find("ul").set_attribute("class"_name, name);
  CHECK(page.update().elements_restyled == restyled);
}

TEST_CASE("One changed row of a long list is reached without visiting the others") {
  const js::TestRealm realm;
  StyledDocument page("li.on{order:1} li:hover .target{order:2} li:nth-child(odd){top:0}", long_list());
  page.update();
  SECTION("by a class") {
    page.find("#middle").set_attribute("class"_name, "on");
  }
  SECTION("by an attribute") {
    page.find("#middle").set_attribute("title"_name, "x");
  }
  SECTION("by the mouse") {
    page.find("#middle").set_state(dom::ElementState::hover, true);
  }
  SECTION("by its style attribute") {
    page.find("#middle").set_attribute("style"_name, "width: 1px");
  }
  const StyleStatistics work = page.update();
  CHECK(work.elements_restyled > 0);
  CHECK(work.elements_restyled <= 2);
  CHECK(work.elements_visited <= 10);
}

TEST_CASE("A new row restyles only the neighbours whose position matters") {
  const js::TestRealm realm;
  StyledDocument page("li:first-child, li:last-child, li:last-of-type, li + li{order:1}", long_list());
  page.update();
  page.insert(page.find("ul"), "li", &page.find("#middle"));
  CHECK(page.update().elements_restyled == 3);
  dom::remove(page.find("#middle"));
  CHECK(page.update().elements_restyled == 2);
}

TEST_CASE("A row that is added to a striped list restyles no earlier row") {
  const js::TestRealm realm;
  StyledDocument page("li:nth-child(odd), li ~ li{order:1}", long_list());
  page.update();
  page.insert(page.find("ul"), "li");
  CHECK(page.update().elements_restyled == 1);
}

TEST_CASE("Selectors that look along siblings or into subtrees cost linear work") {
  const js::TestRealm realm;
  const std::string selector = GENERATE(
      "body:has(dialog[open]) span", "li:nth-child(odd)", "li:nth-last-child(3n)", "li:nth-last-of-type(2n)",
      "li:nth-child(odd of li)", "li:nth-child(900)", ".absent ~ li", "li:has(~ .absent)", "ol > * ~ *");
  CAPTURE(selector);
  StyledDocument page(selector + "{order:1}", long_list());
  CHECK(page.update().selector_steps < std::uint64_t{60} * kRows);
}

TEST_CASE("A selector is not tried where no ancestor could match it") {
  const js::TestRealm realm;
  StyledDocument plain("", long_list());
  StyledDocument page(repeat(".absent span{order:1}", 100), long_list());
  CHECK(page.update().selector_steps == plain.update().selector_steps);
}

TEST_CASE(":has() restyles its dependents only when its answer changes") {
  const js::TestRealm realm;
  StyledDocument page("body:has(dialog[open]) span{order:1}", long_list());
  page.update();
  page.insert(page.find("ul"), "li");
  CHECK(page.update().selector_steps < 100);
  dom::Element& dialog = page.insert(page.find("#middle"), "dialog");
  CHECK(page.update().elements_restyled == 1);
  dialog.set_attribute("open"_name, "");
  CHECK(page.value("span", "order") == "1");
}

TEST_CASE("A rule that a script adds restyles only the elements that it could match") {
  const js::TestRealm realm;
  StyledDocument page(".target{order:1} .other{order:5} .target{order:2}", long_list());
  page.update();
  page.insert_rule(".target{order:3;top:1px}", 1);
  CHECK(page.update().elements_restyled == 1);
  CHECK(page.value(".target", "order") == "2");
  CHECK(page.value(".target", "top") == "1px");
}

TEST_CASE("Rules that a script inserts one by one do not send style through all the others each time") {
  const js::TestRealm realm;
  StyledDocument page("", "<p></p>");
  page.insert_rule("p{order:-1}", 0);
  const std::uint64_t passes_before = page.engine().statistics().passes_over_all_rules;
  for (std::size_t count = 1; count <= 100; ++count) {
    page.insert_rule("@media all{p{order:" + std::to_string(count) + "}}", page.sheet().rules().size());
    page.insert_rule("p{order:-2}", count / 2);
    REQUIRE(page.value("p", "order") == std::to_string(count));
  }
  CHECK(page.engine().statistics().passes_over_all_rules == passes_before);
}

TEST_CASE("A custom property that is not inherited restyles no child") {
  const js::TestRealm realm;
  StyledDocument page("@property --own{syntax:'*';inherits:false} ul{--shared:1} .on{--own:2}", long_list());
  page.update();
  page.find("ul").set_attribute("class"_name, "on");
  CHECK(page.update().elements_restyled == 1);
  CHECK(page.value("ul", "--own") == "2");
  CHECK(page.value("li", "--own") == "(none)");
}

TEST_CASE(
    "A child follows a property that it inherits explicitly, and a parent that becomes a flex container") {
  const js::TestRealm realm;
  StyledDocument page("b{order:inherit} u{display:contents}", "<p><b></b></p><div><u><i></i></u></div>");
  page.update();
  page.find("p").set_attribute("style"_name, "order:4");
  page.find("div").set_attribute("style"_name, "display:flex");
  CHECK(page.value("b", "order") == "4");
  CHECK(page.value("i", "display") == "block");
}

TEST_CASE("Descendants follow an attribute that they inherit") {
  const js::TestRealm realm;
  StyledDocument page(":disabled{order:1} :lang(fr){top:1px}", "<fieldset><p><input></p></fieldset>");
  page.update();
  page.find("fieldset").set_attribute("disabled"_name, "");
  CHECK(page.value("input", "order") == "1");
  page.find("body").set_attribute("lang"_name, "fr");
  CHECK(page.value("input", "top") == "1px");
}

}  // namespace
}  // namespace bulkhead::style
