#include "tests/support/tmux.h"
#include "tests/whole-browser/test_browser.h"

namespace bulkhead::test {
namespace {

// The server refuses every POST, and so shows which method a page came by.
struct PostedPage {
  std::string url(std::string_view path) const { return site.url("a.localhost", path); }

  const TestSite site{
      {"index.html", "<form method=post action=result.html><input type=hidden name=fruit></form>"},
      {"result.html", "<title>By GET</title>"}};
};

}  // namespace

TEST_CASE_METHOD(PostedPage, "a reload posts the form again, but going back or forward does not") {
  TestBrowser browser;
  browser.open(url("/"));
  browser.eval(1, "document.forms[0].submit()");
  browser.wait_for("navigated");
  browser.ok("reload 1");
  CHECK(number_of(browser.wait_for("http-error"), "status") == 405);

  browser.ok("back 1");
  CHECK_THAT(browser.error("forward 1"), Contains("only a reload sends again"));
  CHECK(text_of(browser.ok("reload 1"), "title") != "By GET");

  browser.eval(1, "history.replaceState(null, '')");
  CHECK(text_of(browser.ok("reload 1"), "title") == "By GET");
}

TEST_CASE_METHOD(PostedPage, "at the prompt, a reload asks before it posts a form again") {
  const Tmux terminal(fmt::format("{} --headless {}", built_program("bulkhead").string(), url("/")), 120, 40);
  terminal.expect("things to try.\nbulkhead>");
  terminal.enter("eval 1 document.forms[0].submit()");
  terminal.expect("went to");
  terminal.enter("eval 1 window.mark = 'first'");
  terminal.enter("reload 1");
  terminal.expect("confirm: Send the form again?");
  terminal.enter("dialog 1 dismiss");
  terminal.enter("eval 1 mark + ' stays'");
  terminal.expect("\"first stays\"");
  terminal.enter("reload 1");
  terminal.enter("dialog 1 accept");
  terminal.enter("wait 1 !window.mark && 'loaded ' + 'again'");
  terminal.expect("\"loaded again\"");
}

}  // namespace bulkhead::test
