#include "renderer-process/style/selectors/selector_parser.h"
#include "renderer-process/style/selectors/selector_query.h"
#include "tests/renderer-process/style/styled_document.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::style {
namespace {

std::string ids_matching(dom::Node& root, std::string_view selector) {
  std::string ids;
  for (const dom::Node* node : SelectorQuery::get(selector)->all(root)) {
    ids += node->as_element()->id().view();
  }
  return ids;
}

Specificity specificity_of(std::string_view selector) {
  return (*parse_selectors(selector)->begin()).specificity();
}

TEST_CASE("Each kind of selector finds its elements") {
  const js::TestRealm realm;
  const StyledDocument page("", R"(<ul id=u lang=en-GB><li id=a class="x y"><b id=b></b><li id=c title="p q">t
      <li id=d class=x><i id=e></i><b id=f>t</b></ul><input id=g type=CHECKBOX checked>
      <svg id=s><clipPath id=h viewBox=1 xlink:href=z></clipPath></svg>)");
  const auto [selector, ids] = GENERATE(table<std::string, std::string>({{"LI", "acd"},
                                                                         {".x.y, #e", "ae"},
                                                                         {"ul > b", ""},
                                                                         {"ul b", "bf"},
                                                                         {".x + li", "c"},
                                                                         {".y ~ li > b", "f"},
                                                                         {"[title~=q], [TITLE^=z]", "c"},
                                                                         {"[type=checkbox]:checked", "g"},
                                                                         {"clipPath[viewBox]", "h"},
                                                                         {"clippath", ""},
                                                                         {"[*|href=z]", "h"},
                                                                         {"[href], [|href]", ""},
                                                                         {"li:nth-child(2n + 1)", "ad"},
                                                                         {"li:nth-last-child(-n+2)", "cd"},
                                                                         {"li:nth-child(2 of .x)", "d"},
                                                                         {"b:first-of-type", "bf"},
                                                                         {"b:only-child", "b"},
                                                                         {"ul :empty", "be"},
                                                                         {"li:not(.x), :is(:nope, i)", "ce"},
                                                                         {"li:has(> i + b)", "d"},
                                                                         {"li:has(~ .x b)", "ac"},
                                                                         {"ul:has(ul b)", ""},
                                                                         {"b:lang(en)", "bf"},
                                                                         {"li::before", ""}}));
  CAPTURE(selector);
  CHECK(ids_matching(page.document(), selector) == ids);
}

TEST_CASE("Positions are right in a list that is long enough for the matcher to store them") {
  const js::TestRealm realm;
  const StyledDocument page("", "<div>" + repeat("<i></i><b></b><b class=x></b>", 100) + "</div>");
  const auto [selector, count] = GENERATE(table<std::string, std::size_t>({{"i:nth-child(3n+1)", 100},
                                                                           {"i:nth-last-child(3n)", 100},
                                                                           {".x:nth-of-type(even)", 100},
                                                                           {".x:nth-last-of-type(odd)", 100},
                                                                           {".x:nth-child(150)", 1},
                                                                           {":nth-child(50) ~ i", 83},
                                                                           {"i:has(~ :nth-child(50))", 17}}));
  CAPTURE(selector);
  CHECK(SelectorQuery::get(selector)->all(page.document()).size() == count);
}

TEST_CASE("An invalid selector is refused") {
  const std::string selector = GENERATE("", "a,", "> a", "a >", "#1", ". a", "a::before b", ":nope", "[a=]",
                                        ":has(:has(a))", ":not()", ":nth-child(n+)");
  CAPTURE(selector);
  CHECK(SelectorQuery::get(selector) == nullptr);
}

TEST_CASE("The limit on compounds is for one selector, not for a list") {
  CHECK(parse_selectors(repeat(".a .b,", kMostCompounds) + "c"));
  CHECK_FALSE(parse_selectors(repeat(".a ", kMostCompounds) + "c"));
}

TEST_CASE("Specificity counts ids, then classes, then types") {
  CHECK(specificity_of("#a") > specificity_of(".a.b[c]:hover"));
  CHECK(specificity_of(".a") > specificity_of("a b c::before"));
  CHECK(specificity_of(":is(a, #b)") == specificity_of("#b"));
  CHECK(specificity_of(":where(#b) *") == 0);
}

TEST_CASE("A query that names an id still keeps within its root") {
  const js::TestRealm realm;
  const StyledDocument page(
      "", "<p id=a><b id=b><i id=c></i></b></p><p id=d><i id=e></i><u id=t></u></p><u id=t></u>");
  CHECK(ids_matching(page.find("#d"), "#b").empty());
  CHECK(ids_matching(page.find("#b"), "#b").empty());
  CHECK(ids_matching(page.find("#b"), "#a i") == "c");
  CHECK(ids_matching(page.document(), "#a + p i") == "e");
  CHECK(ids_matching(page.document(), "#t") == "tt");
  CHECK(ids_matching(page.find("#a"), ":scope > b") == "b");
}

TEST_CASE("A selector that a script uses again is not parsed again") {
  const std::shared_ptr<const SelectorQuery> first = SelectorQuery::get(".again");
  CHECK(SelectorQuery::get(".again") == first);
}

}  // namespace
}  // namespace bulkhead::style
