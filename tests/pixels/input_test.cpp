// The shell's click, type, key and scroll.
#include "tests/pixels/test_pages.h"

namespace bulkhead::test {
namespace {

// Those that came before the last reply.
std::string console_lines(const TestShell& browser) {
  std::string lines;
  for (const boost::json::object& event : browser.events()) {
    if (event.at("event") == "console") lines += text_of(event, "text") + "\n";
  }
  return lines;
}

}  // namespace

TEST_CASE("The mouse goes to the process under it, and keys to the frame that was clicked") {
  PixelBrowser browser("embedder.html");
  for (const char* command :
       {"key 1 a", "click 1 150 160", "key 1 b", "click 1 110 110", "click 1 290 110", "key 1 c"}) {
    browser.ok(command);
  }
  CHECK(console_lines(browser) ==
        "parent: key a\nchild: click at 50,60\nchild: key b\nparent: click on blue\nparent: click on clear\n"
        "parent: key c\n");
}

TEST_CASE("The wheel scrolls a cross-site frame to its end, and then its parent") {
  PixelBrowser browser("embedder.html");
  browser.ok("scroll 1 80");
  browser.wait_for_console("child: scrolled to 50");
  CHECK(browser.eval("scrollY") == 0);
  browser.ok("scroll 1 80");
  CHECK(browser.eval("scrollY") == 80);
  browser.ok("scroll 1 -30 5 5");
  CHECK(browser.eval("scrollY") == 50);
}

TEST_CASE("Keys and the wheel scroll unless the page has a use for them") {
  PixelBrowser browser("form.html");
  browser.ok("key 1 ArrowDown");
  CHECK(browser.eval("scrollY") == 40);

  browser.ok("click 1 input");
  browser.ok("type 1 Hi, thére");
  browser.ok("key 1 Backspace");
  CHECK(browser.eval("[document.querySelector('input').value, scrollY].join()") == "Hi, thér,40");

  browser.eval("addEventListener('wheel', (event) => event.preventDefault(), { passive: false })");
  browser.ok("scroll 1 100");
  CHECK(browser.eval("scrollY") == 40);
}

TEST_CASE("A click on a selector scrolls to the element, in a hidden tab too") {
  PixelBrowser browser("form.html");
  browser.ok("open about:blank");
  browser.ok("click 1 #far");
  CHECK(console_lines(browser) == "far: trusted true\n");
  CHECK(browser.eval("scrollY > 1500") == true);

  CHECK_THAT(browser.error("click 1 #hidden"), Catch::Contains("not shown"));
  CHECK_THAT(browser.error("click 1 #absent"), Catch::Contains("no element matches"));
  CHECK_THAT(browser.error("click 1 400 10"), Catch::Contains("outside the viewport, which is 400x300"));
  CHECK_THAT(browser.error("scroll 1 nan"), Catch::Contains("not a number of pixels"));
}

TEST_CASE("A scroll far beyond what was painted shows what is there") {
  PixelBrowser browser("long.html");
  browser.screenshot();
  browser.ok("scroll 1 150000 250 50");
  CHECK(browser.screenshot().bounds_of(kRed).y == 0);
  browser.ok("scroll 1 110000 50 50");
  CHECK(browser.screenshot().at(50, 10) == kRed);
  browser.ok("key 1 End");
  CHECK(browser.screenshot().at(50, 290) == kLime);
  browser.eval("scrollTo(0, 50000)");
  CHECK(browser.screenshot().at(50, 10) == kRed);
  CHECK(browser.eval("document.elementFromPoint(50, 10).className") == "mark");
}

TEST_CASE("A long page scrolls many screens while its main thread is stuck") {
  PixelBrowser browser("long.html");
  browser.screenshot();
  browser.error("eval 1 alert()");
  browser.ok("scroll 1 10000 50 50");
  CHECK(browser.screenshot().at(50, 10) == kRed);
}

TEST_CASE("A dialog holds a click, but neither a scroll nor a screenshot") {
  PixelBrowser browser("form.html");
  browser.screenshot();
  CHECK_THAT(browser.error("click 1 button"), Catch::Contains("a dialog is open"));
  browser.ok("scroll 1 500");
  CHECK(browser.screenshot().at(100, 60) == kRed);
}

}  // namespace bulkhead::test
