#include "common/file.h"
#include "tests/whole-browser/test_browser.h"

namespace bulkhead::test {
namespace {

class FormBrowser : public TestBrowser {
 public:
  explicit FormBrowser(std::string_view query = "") : TestBrowser({"--host-resolver-rules=MAP * 127.0.0.1"}) {
    open(url("a.test") + std::string(query));
    eval(1, "fill('mine')");
    eval(1, "0");  // The state is sent after the task that answered.
  }

  std::string url(std::string_view host) const { return site_.url(host, "/form.html"); }

 private:
  TestSite site_{{"form.html", must(read_file(WHOLE_BROWSER_PAGES "/long-form.html"))}};
};

}  // namespace

TEST_CASE(
    "going back, or showing a discarded tab, restores fields and scrolling in every frame, but no password") {
  FormBrowser browser("?framed");
  browser.eval(1, "askFrame('theirs')");
  const bool discards = GENERATE(false, true);
  if (discards) {
    browser.open(browser.url("c.test"));
    browser.ok("discard 1");
    browser.ok("switch 1");
    browser.ok("wait 1 document.readyState == 'complete'");
  } else {
    browser.ok("goto 1 " + browser.url("c.test"));
    CHECK(browser.eval(1, "state()") == ",,,markup,false,a,0");
    browser.ok("back 1");
  }
  CHECK(browser.eval(1, "state()") == "mine,,,mine,true,b,700");
  CHECK(browser.eval(1, "askFrame('')") == "theirs,,,theirs,true,b,700");
  CHECK(browser.eval(1, "document.wasDiscarded") == discards);
}

TEST_CASE("a reload keeps the scroll position unless the page restores it itself, and clears the form") {
  FormBrowser browser;
  browser.ok("reload 1");
  CHECK(browser.eval(1, "state()") == ",,,markup,false,a,700");
  browser.eval(1, "history.scrollRestoration = 'manual'");
  browser.ok("reload 1");
  CHECK(browser.eval(1, "history.scrollRestoration + scrollY") == "manual0");
}

TEST_CASE("a password that was being shown as text is not kept") {
  FormBrowser browser;
  browser.eval(1,
               "secret.type = 'text', secret.name = 'words', words.before(secret), secret.value = 'hidden'");
  browser.eval(1, "0");
  browser.ok("goto 1 " + browser.url("c.test"));
  browser.ok("back 1");
  CHECK(browser.eval(1, "words.value") == "mine");
}

TEST_CASE("going back within a document scrolls back, and pushState then drops the entries ahead") {
  FormBrowser browser;
  browser.eval(1, "history.pushState(1, ''), history.pushState(2, ''), scrollTo(0, 50)");
  browser.eval(1, "history.go(-2)");
  browser.ok("wait 1 history.state === null && scrollY == 700");
  CHECK(browser.eval(1, "history.pushState(3, ''), history.length") == 2);
}

}  // namespace bulkhead::test
