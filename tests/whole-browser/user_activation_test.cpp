#include "tests/whole-browser/test_browser.h"

namespace bulkhead::test {
namespace {

// A page with a field, above a frame of another site that runs whatever it is sent.
struct PageWithFrame {
  explicit PageWithFrame(std::string_view sandbox = "") {
    browser.open(site.url("a.localhost", fmt::format("/?{}", sandbox)));
  }

  boost::json::value in_frame(std::string_view script) {
    return browser.eval(1, fmt::format("ask(`{}`)", script));
  }
  void click_frame() { browser.ok("click 1 200 200"); }
  void send_top_away() { browser.eval(1, fmt::format("void ask(`top.location = '{}'`)", elsewhere)); }

  const TestSite site{
      {"index.html",
       "<input id=own><iframe id=frame style='position: absolute; left: 0; top: 100px'></iframe><script>"
       "if (location.search.length > 1) frame.sandbox = 'allow-scripts ' + location.search.slice(1);"
       "frame.src = 'http://b.localhost:{{port}}/frame.html';"
       "ask = (script) => new Promise((resolve) => { onmessage = ({data}) => resolve(data);"
       "frames[0].postMessage(script, '*') })</script>"},
      {"frame.html",
       "<input id=field><script>onmessage = ({data}) => parent.postMessage(eval(data) ?? null, "
       "'*')</script>"},
      {"elsewhere.html", ""}};
  const std::string elsewhere = site.url("c.localhost", "/elsewhere.html");
  TestBrowser browser;
};

constexpr std::string_view kActivation =
    "[navigator.userActivation.hasBeenActive, navigator.userActivation.isActive].join()";

}  // namespace

TEST_CASE_METHOD(PageWithFrame, "a frame of another site cannot take the keyboard without a click") {
  browser.ok("click 1 #own");
  in_frame("field.focus()");
  browser.ok("type 1 secret");
  CHECK(browser.eval(1, "own.value") == "secret");
  CHECK(in_frame("[field.value, document.hasFocus()].join()") == ",false");

  click_frame();
  in_frame("field.focus()");
  browser.ok("type 1 welcome");
  CHECK(in_frame("field.value") == "welcome");
}

TEST_CASE_METHOD(PageWithFrame, "a page can hand the keyboard to its frame, and take it back") {
  browser.eval(1, "frame.focus()");
  in_frame("field.focus()");
  browser.ok("type 1 given");
  browser.eval(1, "own.focus()");
  browser.ok("type 1 back");
  CHECK(in_frame("field.value") == "given");
  CHECK(browser.eval(1, "own.value") == "back");
}

TEST_CASE_METHOD(PageWithFrame,
                 "a frame of another site can navigate the top page only after a click in it") {
  browser.ok("click 1 #own");
  send_top_away();
  browser.wait_for_console("cannot navigate the top page");

  click_frame();
  send_top_away();
  CHECK(text_of(browser.wait_for("navigated"), "url") == elsewhere);
}

TEST_CASE("a sandbox can let its frame navigate the top page at any time, or after a click") {
  const bool needs_click = GENERATE(false, true);
  PageWithFrame page(needs_click ? "allow-top-navigation-by-user-activation" : "allow-top-navigation");
  if (needs_click) {
    CHECK(page.in_frame("try { top.location = 'about:blank' } catch (error) { error.name }") ==
          "SecurityError");
    page.click_frame();
  }
  page.send_top_away();
  CHECK(text_of(page.browser.wait_for("navigated"), "url") == page.elsewhere);
}

TEST_CASE_METHOD(PageWithFrame, "activation reaches a frame's ancestors, and a popup uses it up") {
  browser.ok("key 1 Escape");
  CHECK(browser.eval(1, kActivation) == "false,false");
  click_frame();
  CHECK(in_frame(kActivation) == "true,true");
  CHECK(browser.eval(1, kActivation) == "true,true");
  in_frame("void open()");
  CHECK(in_frame(kActivation) == "true,false");
  CHECK(browser.eval(1, kActivation) == "true,false");
}

}  // namespace bulkhead::test
