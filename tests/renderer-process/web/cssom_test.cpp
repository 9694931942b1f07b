// What scripts can do to style sheets. Matching and the cascade are tested in tests/renderer-process/style.

#include "tests/renderer-process/web/fixtures.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::test {
namespace {

// `order(element)` gives the element's computed `order`.
std::string printed_by_page(const std::string& markup, const std::string& script) {
  return run_file("page.html", "<!doctype html>" + markup +
                                   "<script>const order = (element) => getComputedStyle(element).order;" +
                                   script + "</script>")
      .out;
}

}  // namespace

TEST_CASE("editing a sheet leaves another with the same text as it was") {
  CHECK(printed_by_page(
            "<style>@media all{p{order:1}}</style><style>@media all{p{order:1}}</style><p id=p>",
            "const [first, second] = [...document.styleSheets];"
            "const rule = second.cssRules[0].cssRules[0];"
            "rule.style.order = 2; console.log(order(p));"
            "rule.style.order = 3; console.log(order(p));"
            "console.log(rule === second.cssRules[0].cssRules[0]);"
            "second.cssRules[0].insertRule('p{order:4}', 1); console.log(order(p));"
            "second.disabled = true; console.log(order(p), first.cssRules[0].cssRules[0].cssText);") ==
        "2\n3\ntrue\n4\n1 p { order: 1; }\n");
}

TEST_CASE("a deleted rule and a replaced sheet no longer affect the page") {
  CHECK(printed_by_page(
            "<style id=s>p{order:1} p{order:2}</style><p id=p>",
            "const sheet = s.sheet, rule = sheet.cssRules[1];"
            "sheet.deleteRule(1); rule.style.order = 3; console.log(order(p), rule.parentStyleSheet);"
            "s.textContent = 'p{order:4}'; sheet.insertRule('p{order:5!important}');"
            "console.log(order(p), sheet.ownerNode, s.sheet === sheet);") == "1 null\n4 null false\n");
}

TEST_CASE("sheets apply in tree order, whatever the order of their insertion") {
  CHECK(printed_by_page("<style id=a>p{order:1}</style><style id=b>p{order:2}</style><p id=p>",
                        "const first = a; first.before(b); console.log(order(p));"
                        "first.remove(); console.log(order(p), first.sheet);") == "1\n2 null\n");
}

TEST_CASE("an imported sheet is put in the layer that its rule names") {
  CHECK(printed_by_page(
            "<style>@import 'data:text/css,%23p{order:2;top:1px}' layer(a); p{order:1}</style><p id=p>",
            "onload = () => console.log(order(p), getComputedStyle(p).top);") == "1 1px\n");
}

TEST_CASE("the arrival of a page's own sheets starts no transition") {
  // The chain of imports takes long enough for a rendering update to come first.
  constexpr int kImports = 40;
  const TemporaryFolder folder;
  for (int number = 0; number < kImports; ++number) {
    folder.write(std::to_string(number) + ".css", "@import '" + std::to_string(number + 1) + ".css';");
  }
  folder.write(std::to_string(kImports) + ".css", "p { opacity: 0.5; transition: opacity 1s steps(1) }");
  const std::string page = folder.write("page.html",
                                        "<!doctype html><link rel=stylesheet href=0.css><p id=p>"
                                        "<script>console.log(getComputedStyle(p).opacity)</script>");
  CHECK(run_bulkhead({"run", page}).out == "0.5\n");
}

TEST_CASE("a property of a style object is reached by each of its names") {
  CHECK(printed_by_page(
            "<p id=p>",
            "p.style.marginTop = '1px'; p.style['z-index'] = 2; p.style.cssFloat = 'left';"
            "p.style.webkitTransform = 'none'; p.style.unknown = 3; p.style.zIndex = null;"
            "console.log(p.getAttribute('style'), p.style[0], p.style.unknown, 'nope' in p.style);") ==
        "margin-top: 1px; float: left; transform: none; margin-top 3 false\n");
}

}  // namespace bulkhead::test
