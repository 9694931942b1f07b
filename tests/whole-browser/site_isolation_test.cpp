#include <boost/json/parse.hpp>
#include <fmt/format.h>

#include <set>

#include "common/file.h"
#include "tests/whole-browser/test_browser.h"

namespace bulkhead::test {
namespace {

using Names = std::multiset<std::string>;

std::string joined(const Names& names) {
  std::string text;
  for (const std::string& name : names) {
    text += (text.empty() ? "" : " ") + name;
  }
  return text;
}

std::vector<std::string> with_test_hosts(std::vector<std::string> flags) {
  flags.emplace_back("--host-resolver-rules=MAP * 127.0.0.1");
  return flags;
}

// A browser and a site whose one page embeds the hosts in its query: `?frames=b.test,c.test`.
class FramedBrowser : public TestBrowser {
 public:
  explicit FramedBrowser(std::vector<std::string> flags = {})
      : TestBrowser(with_test_hosts(std::move(flags))) {}

  std::string url(std::string_view host, std::string_view query = "") const {
    return site_.url(host, fmt::format("/page.html?{}", query));
  }
  int open_page(std::string_view host, std::string_view frames = "") {
    return open(url(host, fmt::format("frames={}", frames)));
  }
  void wait_until_true(int tab, std::string_view script) { ok(fmt::format("wait {} {}", tab, script)); }

  // Opens a popup, which gets the number `popup`, and waits for its page.
  void open_popup(int tab, int popup, const std::string& url, std::string_view features = "") {
    eval(tab, fmt::format("void (popup = open('{}', '', '{}'))", url, features));
    wait_for_event([&](const auto& event) {
      return text_of(event, "event") == "navigated" && event.at("tab") == popup;
    });
    wait_until_true(popup, "document.readyState == 'complete'");
  }

  // For each renderer, the hosts of its frames.
  Names placement() {
    Names rows;
    for (const boost::json::object& process : processes("renderer")) {
      Names hosts;
      for (const boost::json::value& frame : process.at("frames").as_array()) {
        const std::string url = text_of(frame.as_object(), "url").substr(std::string_view("http://").size());
        hosts.insert(url.substr(0, url.find(':')));
      }
      rows.insert(joined(hosts));
    }
    return rows;
  }

  int pid_of_site(std::string_view site) {
    for (const boost::json::object& process : processes("renderer")) {
      if (text_of(process, "site") == site) return number_of(process, "pid");
    }
    return must<int>(fail("no process has {}", site));
  }

 private:
  TestSite site_{{"page.html", must(read_file(WHOLE_BROWSER_PAGES "/embedder.html"))}};
};

std::vector<std::string> strings_of(const boost::json::value* array) {
  std::vector<std::string> strings;
  for (const boost::json::value& each : array != nullptr ? array->as_array() : boost::json::array()) {
    strings.emplace_back(each.as_string());
  }
  return strings;
}

}  // namespace

TEST_CASE("each placement scenario gives the result that was recorded from Chromium") {
  const boost::json::value scenarios = boost::json::parse(must(read_file(PLACEMENT_SCENARIOS)));
  REQUIRE(!scenarios.as_array().empty());
  for (const boost::json::value& scenario : scenarios.as_array()) {
    INFO(text_of(scenario.as_object(), "name"));
    FramedBrowser browser(strings_of(&scenario.at("flags")));
    int number = 0;
    for (const boost::json::value& each : scenario.at("tabs").as_array()) {
      const boost::json::object& tab = each.as_object();
      browser.open_page(text_of(tab, "host"),
                        fmt::format("{}", fmt::join(strings_of(tab.if_contains("frames")), ",")));
      ++number;
      if (!tab.contains("popup")) continue;
      const boost::json::object& popup = tab.at("popup").as_object();
      browser.open_popup(number, number + 1, browser.url(text_of(popup, "host")),
                         popup.contains("features") ? text_of(popup, "features") : "");
      ++number;
    }
    const std::vector<std::string> expected = strings_of(&scenario.at("processes"));
    CHECK(browser.placement() == Names(expected.begin(), expected.end()));
  }
}

TEST_CASE("the other process models place two tabs and their frames as they say") {
  const auto [flag, expected] = GENERATE(table<std::string, Names>({
      {"--process-model=origin", {"a.test", "a.test", "b.test", "www.a.test"}},
      {"--process-model=tab", {"a.test b.test www.a.test", "a.test"}},
      {"--process-model=shared", {"a.test a.test b.test www.a.test"}},
      {"--processes-per-site=1", {"a.test a.test www.a.test", "b.test"}},
  }));
  FramedBrowser browser({flag});
  browser.open_page("a.test", "www.a.test,b.test");
  browser.open_page("a.test");
  CHECK(browser.placement() == expected);
}

TEST_CASE("at a hard limit the least recently shown tab is discarded, and reloads when shown") {
  FramedBrowser browser({"--renderer-process-limit=2", "--over-limit=discard"});
  browser.open_page("a.test");
  browser.open_page("b.test");
  browser.ok("switch 1");
  browser.open_page("c.test");
  CHECK(browser.placement() == Names{"a.test", "c.test"});
  CHECK(browser.state(2) == "discarded");
  CHECK_THAT(browser.error("eval 2 1"), Contains("discarded"));

  browser.ok("switch 2");
  CHECK(browser.eval(2, "location.hostname") == "b.test");
  CHECK(browser.placement() == Names{"b.test", "c.test"});
}

TEST_CASE("a crashed frame leaves its parent running, and can be loaded again") {
  FramedBrowser browser;
  browser.open_page("a.test", "b.test/c.test");
  browser.ok(fmt::format("kill {}", browser.pid_of_site("http://b.test")));
  browser.wait_for_console("has crashed");
  CHECK(browser.state(1) == "ready");
  CHECK(browser.placement() == Names{"a.test"});

  browser.eval(1,
               "new Promise(done => { const f = document.querySelector('iframe'); f.onload = () => done(); "
               "f.src += ''; })");
  CHECK(browser.placement() == Names{"a.test", "b.test", "c.test"});
}

TEST_CASE("back and forward step through a subframe's navigations, and leave its parent alone") {
  FramedBrowser browser;
  browser.open_page("a.test", "b.test");
  browser.eval(1, "loads = 0; document.querySelector('iframe').onload = () => loads++; null");
  browser.eval(1, fmt::format("frames[0].location = '{}'", browser.url("c.test")));
  browser.wait_until_true(1, "loads == 1 && history.length == 2");

  browser.ok("back 1");
  browser.wait_until_true(1, "loads == 2");
  CHECK(browser.placement() == Names{"a.test", "b.test"});
  browser.ok("forward 1");
  browser.wait_until_true(1, "loads == 3");
  CHECK(browser.placement() == Names{"a.test", "c.test"});
}

TEST_CASE("a process whose last frame is removed exits") {
  FramedBrowser browser;
  browser.open_page("a.test", "b.test");
  const int pid = browser.pid_of_site("http://b.test");
  browser.eval(1, "document.querySelector('iframe').remove()");
  CHECK(wait_until([&] { return is_gone(pid); }));
}

TEST_CASE("beforeunload lets the user stay or leave") {
  FramedBrowser browser;
  browser.open_page("a.test");
  browser.eval(1, "addEventListener('beforeunload', event => event.preventDefault())");
  browser.ok("click 1 body");
  CHECK_THAT(browser.error("goto 1 " + browser.url("b.test")), Contains("a dialog is open"));
  browser.ok("dialog 1 dismiss");
  CHECK(wait_until([&] { return browser.state(1) == "ready"; }));
  CHECK(browser.eval(1, "location.hostname") == "a.test");

  CHECK_THAT(browser.error("close 1"), Contains("a dialog is open"));
  browser.ok("dialog 1 accept");
  CHECK(wait_until([&] { return browser.ok("tabs").at("tabs").as_array().empty(); }));
}

TEST_CASE("a leaving document is heard, but endless listeners cannot hold its tab or its process") {
  FramedBrowser browser;
  const int pid = browser.open_page("a.test");
  const std::string event = GENERATE("beforeunload", "pagehide", "unload");
  browser.eval(
      1, fmt::format("addEventListener('{}', () => {{ console.log('last words'); for (;;); }})", event));
  CHECK(browser.pid_after("goto 1 " + browser.url("b.test")) != pid);
  browser.wait_for_console("last words");
  CHECK(wait_until([&] { return is_gone(pid); }));
}

TEST_CASE("Cross-Origin-Opener-Policy cuts a popup off from its opener") {
  FramedBrowser browser;
  browser.open_page("a.localhost");
  browser.open_popup(1, 2, browser.url("a.localhost", "header=Cross-Origin-Opener-Policy:same-origin"));
  CHECK(browser.eval(2, "opener === null") == true);
  browser.wait_until_true(1, "popup.closed");
  CHECK(browser.placement() == Names{"a.localhost", "a.localhost"});
}

TEST_CASE("a page that embeds itself stops at the second copy") {
  const TestSite site({{"self.html", "<iframe src=self.html></iframe>"}});
  TestBrowser browser;
  browser.open(site.url("a.localhost", "/self.html"));
  browser.wait_for_console("already holds itself");
  CHECK(browser.eval(1, "frames[0].frames[0].location.href") == "about:blank");
}

TEST_CASE("a storm of popups meets the limit, with or without an opener") {
  FramedBrowser browser({"--process-model=shared"});
  browser.open_page("a.test");
  browser.eval(
      1, fmt::format("for (let i = 0; i < 120; i++) void open('', '', '{}')", GENERATE("", "noopener")));
  browser.wait_for_console("a popup was blocked");
  CHECK(browser.ok("tabs").at("tabs").as_array().size() == 100);
}

TEST_CASE("a flood of messages to a frame that is not reading does not get that frame killed") {
  FramedBrowser browser({"--hang-timeout=200ms"});
  browser.open_page("a.test", "b.test");
  const int pid = browser.pid_of_site("http://b.test");
  browser.eval(1, "frames[0].postMessage('spin', '*')");
  browser.wait_for_console("spinning");
  browser.eval(1, "for (let i = 0; i < 20; i++) frames[0].postMessage(new ArrayBuffer(8 << 20), '*')");
  CHECK(browser.pid_of_site("http://b.test") == pid);
}

TEST_CASE("a frame in a dialog keeps only so much of a flood for afterwards") {
  FramedBrowser browser;
  browser.open_page("a.test", "b.test");
  browser.eval(1, "void setTimeout(() => frames[0].postMessage('alert', '*'))");
  browser.wait_for("dialog");
  browser.eval(1, "for (let i = 0; i < 20; i++) frames[0].postMessage(new ArrayBuffer(8 << 20), '*')");
  browser.ok("dialog 1 accept");
  browser.eval(1, "frames[0].postMessage('count', '*')");
  CHECK(text_of(browser.wait_for("console"), "text") == "11 buffers");
}

}  // namespace bulkhead::test
