#include <fmt/core.h>

#include "tests/renderer-process/style/styled_document.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::style {
namespace {

TEST_CASE("The strongest declaration wins") {
  const js::TestRealm realm;
  const auto [css, attribute] = GENERATE(table<std::string, std::string>({
      {"p{order:2} p{order:1}", ""},
      {"#p{order:1} p.a{order:2}", ""},
      {"#p{order:2}", "order:1"},
      {"p{order:1!important}", "order:2"},
      {"@layer a{#p{order:2!important}}", "order:1!important"},
      {"p{order:1} @layer a{#p{order:2}}", ""},
      {"@layer a,b; @layer b{p{order:1}} @layer a{#p{order:2}}", ""},
      {"@layer a{p{order:1} @layer b{#p{order:2}}}", ""},
      {"@layer a.x{p{order:3}} @layer b{p{order:1}} @layer a.y{p{order:2}}", ""},
      {"@layer a{p{order:3!important} p{order:1!important}} #p{order:2!important}", ""},
      {"@media (min-width:800px){p{order:1}} @media (min-width:801px){p{order:2}}", ""},
      {"@supports (order:1){p{order:1}} @supports (nope:1){p{order:2}}", ""},
      {"body{.a{order:2; @media screen{order:1}}}", ""},
  }));
  CAPTURE(css);
  StyledDocument page(css, fmt::format("<p id=p class=a style='{}'>", attribute));
  CHECK(page.value("p", "order") == "1");
}

TEST_CASE("The keywords that every property takes choose among inherited, initial and default values") {
  const js::TestRealm realm;
  StyledDocument page(
      "body{order:3;text-indent:4px} p{order:inherit;text-indent:initial;margin:0} p{margin-top:revert}",
      "<p>");
  CHECK(page.value("p", "order") == "3");
  CHECK(page.value("p", "text-indent") == "0px");
  CHECK(page.value("p", "margin-top") == "16px");
  CHECK(page.value("p", "margin-bottom") == "0px");
}

TEST_CASE("An initial value keeps its keyword") {
  const js::TestRealm realm;
  StyledDocument page("", "<p>");
  CHECK(page.value("p", "clip") == "auto");
  CHECK(page.value("p", "box-shadow") == "none");
}

TEST_CASE("A border has a width only if it has a style") {
  const js::TestRealm realm;
  StyledDocument page("p{border-top-style:solid;border-left-width:9px}", "<p>");
  CHECK(page.value("p", "border-top-width") == "3px");
  CHECK(page.value("p", "border-left-width") == "0px");
}

TEST_CASE("Custom properties are inherited, overridden and substituted") {
  const js::TestRealm realm;
  StyledDocument page(R"(
      html { --a: 1px; --b: var(--a) 2px; --n: 5; --gone: 1; --empty: ; }
      p { --a: 7px; --gone: initial; --x: var(--y); --y: var(--x); --joined: var(--n)px;
          margin: var(--b); top: var(--x, 3px); left: var(--joined); right: var(--empty) var(--a) })",
                      "<p>");
  CHECK(page.value("p", "--b") == "1px 2px");
  CHECK(page.value("p", "--gone") == "(none)");
  CHECK(page.value("p", "--x") == "(none)");
  CHECK(page.value("p", "margin-left") == "2px");
  CHECK(page.value("p", "top") == "3px");
  CHECK(page.value("p", "left") == "auto");
  CHECK(page.value("p", "right") == "7px");
}

TEST_CASE("Variables that double at each step are given up") {
  const js::TestRealm realm;
  std::string css = "p{--v0:x;";
  for (int step = 1; step <= 40; ++step) {
    css += fmt::format("--v{}:var(--v{}) var(--v{});", step, step - 1, step - 1);
  }
  StyledDocument page(css, "<p>");
  CHECK(page.value("p", "--v2") == "x x x x");
  CHECK(page.value("p", "--v40") == "(none)");
}

TEST_CASE("A pseudo-element has a style of its own only if it has content") {
  const js::TestRealm realm;
  StyledDocument page("*::before{order:1} p::before{content:'x'}", "<p></p><div></div>");
  CHECK(page.value("div", "order", Pseudo::before) == "1");
  CHECK(ElementData::of(page.find("p")).style(Pseudo::before));
  CHECK_FALSE(ElementData::of(page.find("div")).style(Pseudo::before));
}

TEST_CASE("Relative lengths follow the root's font size and the viewport") {
  const js::TestRealm realm;
  StyledDocument page("body{font-size:10px} p{top:2rem;left:10vw} .big{font-size:20px}", "<p>");
  CHECK(page.value("p", "top") == "32px");
  page.find("html").set_attribute("class"_name, "big");
  CHECK(page.value("p", "top") == "40px");
  page.apply_sheet({500, 500});
  CHECK(page.value("p", "left") == "50px");
}

}  // namespace
}  // namespace bulkhead::style
