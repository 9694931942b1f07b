#include <sys/resource.h>

#include <csignal>
#include <random>

#include "common/file.h"
#include "tests/whole-browser/test_browser.h"

namespace bulkhead::test {
namespace {

std::vector<std::string> with_profile(const TemporaryFolder& profile) {
  return {"--user-data-dir=" + profile.path().native()};
}

bool profile_holds(const TemporaryFolder& profile, std::string_view text) {
  // A journal is there for as long as a transaction is not complete.
  return profile.read("profile.sqlite").find(text) != std::string::npos &&
         !std::filesystem::exists(profile.path() / "profile.sqlite-journal");
}

void kill_outright(TestBrowser& browser) {
  browser.process().signal(SIGKILL);
  browser.process().wait();
}

}  // namespace

TEST_CASE("localStorage and cookies with an expiry outlive the browser only in a profile") {
  const TestSite site({{"index.html", ""}});
  const TemporaryFolder profile;
  const bool has_profile = GENERATE(true, false);
  const std::vector<std::string> arguments = has_profile ? with_profile(profile) : std::vector<std::string>();
  const auto in_new_browser = [&](std::string_view script) {
    TestBrowser browser(arguments);
    browser.open(site.url("a.localhost", "/"));
    boost::json::value value = browser.eval(1, script);
    CHECK(browser.finish().code == 0);
    return value;
  };
  in_new_browser(
      "localStorage.a = 'kept'; localStorage.b = sessionStorage.c = 'lost';"
      "for (const each of ['x=1; max-age=600', 'y=2', 'z=3; max-age=600']) document.cookie = each");
  in_new_browser("delete localStorage.b; document.cookie = 'z=; max-age=0'");
  CHECK(in_new_browser("[Object.values(localStorage), sessionStorage.length, document.cookie].join()") ==
        (has_profile ? "kept,0,x=1" : ",0,"));
}

TEST_CASE("what a page writes just before `run` ends is saved") {
  const TestSite site({{"index.html", ""}});
  const TemporaryFolder profile;
  const auto check = [&](const std::string& script) {
    return run_bulkhead({"run", site.url("a.localhost", "/"), with_profile(profile)[0], "--check=" + script})
        .status;
  };
  CHECK(check("Array.from({length: 5000}, (_, key) => localStorage[key] = key)") == 0);
  CHECK(check("localStorage.length == 5000") == 0);
}

TEST_CASE("a clean quit waits for what a page saves in pagehide") {
  const TestSite site({{"index.html",
                        "<script>onpagehide = () => { for (const end = Date.now() + 50; Date.now() < end;);"
                        "localStorage.left = 'yes'; document.cookie = 'left=yes; max-age=600' }</script>"},
                       {"reader.html", ""}});
  const TemporaryFolder profile;
  TestBrowser leaving(with_profile(profile));
  leaving.open(site.url("a.localhost", "/"));
  if (GENERATE(false, true)) {
    leaving.process().signal(SIGTERM);
    leaving.process().wait();
  } else {
    CHECK(leaving.finish().code == 0);
  }
  TestBrowser returning(with_profile(profile));
  returning.open(site.url("a.localhost", "/reader.html"));
  CHECK(returning.eval(1, "[localStorage.left, document.cookie].join()") == "yes,left=yes");
}

TEST_CASE("a second browser on a profile is refused, and the first goes on") {
  const TemporaryFolder profile;
  TestBrowser first(with_profile(profile));
  first.ok("tabs");
  const ProgramRun second = run_bulkhead({"--headless", with_profile(profile).front()});
  CHECK(second.status == 1);
  CHECK_THAT(second.err, Contains("is in use by another browser"));
  first.ok("tabs");
}

TEST_CASE("a profile that cannot grow is reported, and the page goes on") {
  const TestSite site({{"index.html", ""}});
  const TemporaryFolder profile;
  TestBrowser browser(with_profile(profile));
  browser.open(site.url("a.localhost", "/"));
  browser.eval(1, "localStorage.small = 'saved earlier'");
  REQUIRE(wait_until([&] { return profile_holds(profile, "saved earlier"); }));

  const auto limit_files_to = [&](rlim_t bytes) {
    const rlimit limit{bytes, RLIM_INFINITY};
    REQUIRE(::prlimit(browser.process().pid(), RLIMIT_FSIZE, &limit, nullptr) == 0);
  };
  limit_files_to(100'000);
  browser.eval(1, "localStorage.small = 'saved later'; localStorage.large = 'x'.repeat(200000); 0");
  REQUIRE(wait_until([&] { return browser.log().find("cannot save to") != std::string::npos; }));
  CHECK(browser.eval(1, "localStorage.small") == "saved later");

  const bool gets_room = GENERATE(true, false);
  if (gets_room) limit_files_to(RLIM_INFINITY);
  CHECK(browser.finish().code == (gets_room ? 0 : 1));
  TestBrowser next(with_profile(profile));
  next.open(site.url("a.localhost", "/"));
  CHECK(next.eval(1, "localStorage.small") == (gets_room ? "saved later" : "saved earlier"));
}

TEST_CASE("stored data survives SIGKILL at random moments") {
  const TestSite site({{"index.html", must(read_file(BULKHEAD_SOURCE_DIR
                                                     "/tests/whole-browser/pages/endless-writer.html"))}});
  const TemporaryFolder profile;
  std::mt19937 random(std::random_device{}());
  std::string marker;
  for (int round = 0; round < 8; ++round) {
    TestBrowser browser(with_profile(profile));
    browser.open(site.url("a.localhost", "/"));
    CHECK(browser.eval(1, "isWhole()") == true);
    CHECK(browser.eval(1, "localStorage.marker ?? ''") == marker.c_str());
    CHECK(browser.eval(1, "document.cookie") == marker.c_str());

    marker = fmt::format("round={}", round);
    browser.eval(
        1, fmt::format("document.cookie = '{0}; max-age=600'; localStorage.marker = '{0}'; write()", marker));
    REQUIRE(wait_until([&] { return profile_holds(profile, marker); }));

    // Chance alone would seldom hit a transaction, so every other round looks out for one.
    const TimePoint moment = SteadyClock().now() + std::chrono::milliseconds(random() % 400);
    while (SteadyClock().now() < moment) {
      if (round % 2 == 1 && std::filesystem::exists(profile.path() / "profile.sqlite-journal")) break;
      std::this_thread::yield();
    }
    kill_outright(browser);
  }
}

TEST_CASE("a change to localStorage reaches a tab in another process, and sessionStorage does not") {
  const TestSite site({{"index.html", ""}});
  TestBrowser browser;
  const int listener = browser.open(site.url("a.localhost", "/"));
  REQUIRE(browser.open(site.url("a.localhost", "/?writer")) != listener);
  browser.eval(1, "onpagehide = () => sessionStorage.left = 'yes'; 0");
  browser.ok("goto 1 " + site.url("b.localhost", "/"));
  CHECK(browser.eval(1, "sessionStorage.length") == 0);
  const int pid = browser.pid_after("back 1");
  browser.ok("wait 1 sessionStorage.left == 'yes'");

  browser.ok(fmt::format("kill {}", pid));
  browser.ok("reload 1");
  CHECK(browser.eval(1, "sessionStorage.left") == "yes");
}

TEST_CASE("a renderer has no channel to storage until a page uses it") {
  const TestSite site({{"index.html", ""}});
  TestBrowser browser;
  const int pid = browser.open(site.url("a.localhost", "/"));
  browser.ok("key 1 Shift");  // By its answer, the compositor has its channel.
  // Other descriptors come and go as the page is drawn.
  const auto sockets = [&] {
    return std::ranges::count_if(std::filesystem::directory_iterator(fmt::format("/proc/{}/fd", pid)),
                                 [](const auto& descriptor) {
                                   std::error_code closed;
                                   return descriptor.is_socket(closed);
                                 });
  };
  const auto before = sockets();
  browser.eval(1, "localStorage.length");
  CHECK(sockets() == before + 1);
}

}  // namespace bulkhead::test
