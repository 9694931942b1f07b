#include <algorithm>

#include "common/file.h"
#include "common/json/json_reader.h"
#include "common/process_stats.h"
#include "common/sanitizers.h"
#include "tests/whole-browser/test_browser.h"

namespace bulkhead::test {
namespace {

std::vector<std::string> with_common_flags(std::vector<std::string> flags) {
  flags.insert(flags.end(),
               {"--host-resolver-rules=MAP * 127.0.0.1", "--disable-background-timer-throttling"});
  return flags;
}

class HeavyBrowser : public TestBrowser {
 public:
  explicit HeavyBrowser(std::vector<std::string> flags = {})
      : TestBrowser(with_common_flags(std::move(flags))) {}

  int open_site(int number, int mib) {
    return open(site_.url(fmt::format("site{}.test", number), fmt::format("/heavy.html?mib={}", mib)));
  }
  std::uint64_t total_mib() { return must(tree_pss_kib(process().pid())) / 1024; }
  void set_budget_mib(std::uint64_t mib) { ok(fmt::format("policy --memory-budget={}M", mib)); }

  std::vector<int> tabs_listed_by(std::string_view command) {
    std::vector<int> numbers;
    const boost::json::object reply = ok(command);
    for (const boost::json::object& tab : objects_of(reply, "tabs")) {
      if (text_of(tab, "state") != "discarded") numbers.push_back(number_of(tab, "tab"));
    }
    return numbers;
  }

  std::string wait_for_lifecycle(int tab, std::string_view state) {
    return text_of(wait_for_event([&](const auto& event) {
                     return text_of(event, "event") == "lifecycle" && event.at("tab") == tab &&
                            text_of(event, "state") == state;
                   }),
                   "reason");
  }

 private:
  TestSite site_{{"heavy.html", must(read_file(WHOLE_BROWSER_PAGES "/heavy.html"))}};
};

}  // namespace

TEST_CASE("a frozen tab and its workers use no CPU, and resume when it is shown") {
  HeavyBrowser browser;
  const int pid = browser.open_site(1, 0);
  browser.eval(1, "startTicking()");
  CHECK_THAT(browser.error("freeze 1"), Contains("visible"));
  browser.open_site(2, 0);
  browser.ok("freeze 1");
  browser.wait_for_console("freeze");
  CHECK(browser.state(1) == "frozen");

  const boost::json::value ticks = browser.eval(1, "ticks");
  CHECK(wait_until([&] {
    const std::optional<Duration> before = cpu_time_of(pid);
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    return cpu_time_of(pid) == before;
  }));
  CHECK(browser.eval(1, "ticks") == ticks);

  browser.ok("switch 1");
  browser.wait_for_console("resume");
  browser.ok(fmt::format("wait 1 ticks > {}", boost::json::serialize(ticks)));
  CHECK(browser.state(1) == "ready");
}

TEST_CASE("a discarded tab keeps its title, and gives up its process") {
  HeavyBrowser browser;
  const int pid = browser.open_site(1, 0);
  browser.open_site(2, 0);
  browser.ok("discard 1");
  CHECK(browser.wait_for_lifecycle(1, "discarded") == "at the user's request");
  CHECK(text_of(browser.tab(1), "title") == "Heavy");
  CHECK(wait_until([&] { return is_gone(pid); }));
  CHECK_THAT(browser.error("memory 1"), Contains("discarded"));
}

TEST_CASE("a tab with typing or a beforeunload listener goes last, and a pinned one never") {
  HeavyBrowser browser;
  for (int site = 1; site <= 5; ++site) {
    browser.open_site(site, 0);
  }
  browser.ok("click 1 #field");
  browser.ok("type 1 a");
  browser.eval(2, "onbeforeunload = () => {}, 0");
  browser.ok("pin 3 on");
  std::vector<int> order = browser.tabs_listed_by("discards");
  REQUIRE(order.size() == 3);
  CHECK(order.front() == 4);

  browser.set_budget_mib(1);
  CHECK_THAT(text_of(browser.wait_for("notice"), "text"), Contains("over the memory budget"));
  browser.wait_for_console("unsaved work");
  CHECK(browser.tabs_listed_by("tabs") == std::vector{3, 5});
  CHECK(std::ranges::count_if(browser.events(),
                              [](const auto& event) { return text_of(event, "event") == "notice"; }) == 1);
}

TEST_CASE("under a budget the oldest tabs are discarded, and no more than is needed") {
  if (kHasSanitizer) return;  // It keeps what is freed.
  HeavyBrowser browser;
  browser.open_site(0, 0);
  const std::uint64_t budget = browser.total_mib() + 150;
  browser.set_budget_mib(budget);
  for (int site = 1; site <= 16; ++site) {
    browser.open_site(site, 20);
  }
  CHECK_THAT(browser.wait_for_lifecycle(2, "discarded"), Contains("memory budget"));
  CHECK(wait_until([&] { return browser.total_mib() <= budget; }));
  CHECK(browser.tabs_listed_by("tabs").size() >= 4);
  CHECK(browser.state(16) == "ready");
  CHECK(browser.processes("spare").empty());

  browser.ok("policy --memory-budget=none");
  CHECK(wait_until([&] { return browser.processes("spare").size() == 1; }));
}

TEST_CASE("policy changes the limits of a running browser, and refuses what it does not know") {
  HeavyBrowser browser;
  for (int site = 1; site <= 3; ++site) {
    browser.open_site(site, 0);
  }
  const boost::json::object policy = browser.ok("policy --renderer-process-limit=2 --over-limit=discard");
  CHECK(number_of(policy, "renderer_process_limit") == 2);
  CHECK(browser.tabs_listed_by("tabs") == std::vector{2, 3});
  CHECK_THAT(browser.error("policy --memory-budget=12"), Contains("not a size"));
  CHECK_THAT(browser.error("policy --process-model=tab"), Contains("--spare-renderers"));
}

TEST_CASE("memory finds a page's buffers, gc frees them, and ps sorts and filters") {
  HeavyBrowser browser;
  browser.open_site(1, 0);
  const int heavy = browser.open_site(2, 40);
  const auto buffers_mib = [&](std::string_view command) {
    return number_of(browser.ok(command).at("processes").at(0).at("memory").as_object(), "buffers") / 1024;
  };
  CHECK(buffers_mib("memory 2") >= 40);
  const boost::json::array sorted = browser.ok("ps --sort=js SITE").at("processes").as_array();
  REQUIRE(sorted.size() == 2);
  CHECK(number_of(sorted[0].as_object(), "pid") == heavy);
  CHECK(number_of(sorted[0].as_object(), "js_heap_kib") >= 40 * 1024);

  browser.eval(2, "held.length = 0");
  CHECK(buffers_mib("gc 2") < 5);
}

TEST_CASE(
    "the option --reload-crashed brings back a visible tab that is killed or hung, and leaves hidden ones") {
  HeavyBrowser browser({"--reload-crashed", "--hang-timeout=1s"});
  const int hidden = browser.open_site(1, 0);
  int visible = browser.open_site(2, 0);
  const auto is_back = [&] {
    const boost::json::object tab = browser.tab(2);
    if (text_of(tab, "state") != "ready" || number_of(tab, "pid") == visible) return false;
    visible = number_of(tab, "pid");
    return true;
  };
  browser.ok(fmt::format("kill {}", hidden));
  browser.ok(fmt::format("kill {}", visible));
  CHECK(wait_until(is_back));
  browser.spin(2);
  CHECK(wait_until(is_back));
  CHECK(browser.state(1) == "crashed");
}

TEST_CASE("the option --reload-crashed tries a failed load again") {
  const RefusingPort port;
  TestBrowser browser({"--reload-crashed"});
  CHECK_THAT(browser.error("open " + port.url()), Contains("refused"));
  int attempts = 0;
  const boost::json::object second = browser.wait_for_event([&](const boost::json::object& event) {
    return text_of(event, "text").find("has failed to load") != std::string::npos && ++attempts == 2;
  });
  CHECK(second.at("tab") == 1);
}

}  // namespace bulkhead::test
