#include "tests/whole-browser/test_browser.h"

namespace bulkhead::test {
namespace {

class TwoPages {
 protected:
  std::string on(std::string_view host, std::string_view path) const {
    return site.url(fmt::format("{}.localhost", host), path);
  }

  TestSite site{{"one.html", "<title>One</title><a href=two.html>two</a><script src=one.js></script>"},
                {"one.js", "window.ran = 'external'"},
                {"two.html", "<title>Two</title>"},
                {"data.zip", "PK"}};
  TestBrowser browser;
};

}  // namespace

TEST_CASE_METHOD(TwoPages, "open replies after the page has run its scripts") {
  const auto reply = browser.ok("open " + on("a", "/one.html"));
  CHECK(reply.at("tab") == 1);
  CHECK(reply.at("title") == "One");
  CHECK(browser.eval(1, "[ran, document.readyState].join()") == "external,complete");
  CHECK(browser.state(1) == "ready");
}

TEST_CASE_METHOD(TwoPages, "a tab keeps its process within a site, and leaves it behind for another site") {
  const int first = browser.open(on("a", "/one.html"));
  CHECK(browser.pid_after("goto 1 " + on("www.a", "/two.html")) == first);
  CHECK(browser.pid_after("goto 1 " + on("b", "/two.html")) != first);
  CHECK(wait_until([&] { return is_gone(first); }));
}

TEST_CASE_METHOD(TwoPages, "the process is chosen for the URL that the redirects end at") {
  const auto reply =
      browser.ok("open " + on("a", "/one.html?status=302&header=Location:" + on("b", "/two.html")));
  CHECK(text_of(reply, "url") == on("b", "/two.html"));
  const auto renderers = browser.processes("renderer");
  REQUIRE(renderers.size() == 1);
  CHECK(renderers[0].at("site") == "http://b.localhost");
}

TEST_CASE_METHOD(TwoPages, "back and forward walk the history across sites, and say when it ends") {
  browser.open(on("a", "/one.html"));
  browser.ok("goto 1 " + on("b", "/two.html"));
  CHECK(browser.eval(1, "history.length") == 2);
  CHECK_THAT(browser.error("forward 1"), Contains("no later page"));
  CHECK(browser.ok("back 1").at("title") == "One");
  CHECK_THAT(browser.error("back 1"), Contains("no earlier page"));
  CHECK(browser.ok("forward 1").at("title") == "Two");
}

TEST_CASE_METHOD(TwoPages, "moving between fragments keeps the document, and reloading does not") {
  browser.open(on("a", "/one.html"));
  browser.eval(1, "window.kept = true; location.hash = 'first'");
  browser.ok("goto 1 " + on("a", "/one.html#second"));
  CHECK(text_of(browser.ok("back 1"), "url") == on("a", "/one.html#first"));
  browser.ok("wait 1 kept && location.hash == '#first' && history.length == 3");
  browser.ok("reload 1");
  CHECK(browser.eval(1, "typeof kept + history.length") == "undefined3");
}

TEST_CASE_METHOD(TwoPages, "a page can navigate by script, by link and through its history") {
  browser.open(on("a", "/one.html"));
  browser.ok("click 1 a");
  browser.ok("wait 1 document.title == 'Two'");
  browser.eval(1, fmt::format("location.replace('{}')", on("b", "/two.html")));
  browser.ok("wait 1 location.hostname == 'b.localhost'");
  browser.eval(1, "history.back()");
  browser.ok("wait 1 document.title == 'One'");
  CHECK(text_of(browser.wait_for("navigated"), "url") == on("a", "/two.html"));
}

TEST_CASE_METHOD(TwoPages, "the old document lives until the new one commits") {
  browser.open(on("a", "/one.html"));
  browser.eval(1, fmt::format("location.href = '{}'", on("b", "/two.html?delay=60000")));
  CHECK(browser.state(1) == "loading");
  CHECK(browser.eval(1, "document.title") == "One");
}

TEST_CASE_METHOD(TwoPages, "the web cannot open a local file, but a local file can") {
  const std::string file = "file://" + (site.folder().path() / "two.html").string();
  browser.open(on("a", "/one.html"));
  browser.eval(1, fmt::format("location.href = '{}'", file));
  browser.wait_for_console("cannot open a local file");
  CHECK(browser.tab(1).at("title") == "One");

  browser.open(site.folder().path() / "one.html");
  browser.ok("click 2 a");
  browser.ok("wait 2 document.title == 'Two'");
}

TEST_CASE_METHOD(TwoPages,
                 "a failed load shows an error page that names the cause, in a process of its own") {
  const RefusingPort refusing;
  const int first = browser.open(on("a", "/one.html"));
  CHECK_THAT(browser.error("goto 1 " + refusing.url()), Contains("refused"));
  CHECK(browser.state(1) == "failed");
  CHECK(number_of(browser.tab(1), "pid") != first);
  CHECK(browser.processes("renderer").at(0).at("site") == "error-page");
  CHECK(browser.eval(1, "document.body.textContent.includes('refused')") == true);
  CHECK(browser.ok("back 1").at("title") == "One");
}

TEST_CASE_METHOD(TwoPages, "reload recovers a tab whose file was missing") {
  browser.send("open " + (site.folder().path() / "late.html").string());
  const auto reply = browser.next_reply();
  CHECK_THAT(text_of(reply, "error"), Contains("late.html") && Contains("No such file"));
  CHECK(reply.at("tab") == 1);
  site.folder().write("late.html", "<title>Late</title>");
  CHECK(browser.ok("reload 1").at("title") == "Late");
}

TEST_CASE_METHOD(TwoPages, "a response with no content leaves the page as it was") {
  browser.open(on("a", "/one.html"));
  CHECK_THAT(browser.error("goto 1 " + on("b", "/two.html?status=204")), Contains("204"));
  CHECK(browser.state(1) == "ready");
  CHECK(browser.eval(1, "document.title + history.length") == "One1");
}

TEST_CASE_METHOD(TwoPages, "content that cannot be shown is refused by its type") {
  CHECK_THAT(browser.error("open " + on("a", "/data.zip?header=Content-Type:application/zip")),
             Contains("application/") && Contains("cannot be shown"));
}

TEST_CASE_METHOD(TwoPages, "a page that keeps navigating cannot stop the user from leaving") {
  browser.open(on("a", "/one.html"));
  browser.eval(1, "setInterval(() => location.href = 'one.html?delay=60000')");
  REQUIRE(wait_until([&] { return browser.state(1) == "loading"; }));
  CHECK(browser.ok("goto 1 " + on("b", "/two.html?delay=100")).at("title") == "Two");
}

}  // namespace bulkhead::test
