#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>

#include "common/file.h"
#include "common/process_stats.h"
#include "tests/whole-browser/test_browser.h"

namespace bulkhead::test {
namespace {

class OnePage {
 protected:
  std::string on(std::string_view host) const {
    return site.url(fmt::format("{}.localhost", host), "/page.html");
  }

  TestSite site{{"page.html", "<title>Page</title>"}};
};

std::string reason_for(const boost::json::object& process, std::size_t frame) {
  return text_of(process.at("frames").as_array().at(frame).as_object(), "reason");
}

}  // namespace

TEST_CASE_METHOD(OnePage,
                 "under the limit each tab has a process, at it a site's tabs share, and sites never do") {
  TestBrowser browser({"--renderer-process-limit=2"});
  const int first = browser.open(on("a"));
  CHECK(browser.open(on("a")) != first);
  CHECK(browser.open(on("www.a")) == first);
  browser.open(on("b"));

  const auto renderers = browser.processes("renderer");
  REQUIRE(renderers.size() == 3);
  CHECK_THAT(reason_for(renderers[0], 0), Contains("under the limit"));
  CHECK_THAT(reason_for(renderers[0], 1), Contains("at the limit"));
  CHECK_THAT(reason_for(renderers[2], 0), Contains("over the limit"));
}

TEST_CASE_METHOD(OnePage, "with a process per site, the process lasts until the site's last tab closes") {
  TestBrowser browser({"--process-per-site"});
  const int shared = browser.open(on("a"));
  CHECK(browser.open(on("www.a")) == shared);
  browser.ok("close 1");
  CHECK(browser.eval(2, "document.title") == "Page");
  browser.ok("close 2");
  CHECK(wait_until([&] { return is_gone(shared); }));
}

TEST_CASE_METHOD(OnePage, "a new tab takes the spare, which is replaced only under the limit") {
  TestBrowser browser({"--renderer-process-limit=2"});
  const int spare = number_of(browser.processes("spare").at(0), "pid");
  CHECK(browser.open(on("a")) == spare);
  CHECK(browser.processes("spare").size() == 1);
  browser.open(on("b"));
  CHECK(browser.processes("spare").empty());
  browser.ok("close 1");
  CHECK(wait_until([&] { return browser.processes("spare").size() == 1; }));
}

TEST_CASE_METHOD(OnePage, "a killed renderer crashes its own tabs and no others, and reload recovers") {
  TestBrowser browser({"--process-per-site"});
  const int victim = browser.open(on("a"));
  browser.open(on("a"));
  browser.open(on("b"));
  browser.ok(fmt::format("kill {}", victim));

  CHECK(is_gone(victim));
  CHECK(browser.state(1) == "crashed");
  CHECK(browser.state(2) == "crashed");
  CHECK_THAT(browser.error("eval 1 1"), Contains("crashed"));
  CHECK(browser.eval(3, "document.title") == "Page");
  CHECK(browser.pid_after("reload 1") != victim);
  CHECK(browser.state(1) == "ready");
}

TEST_CASE_METHOD(OnePage, "a command fails as soon as its renderer dies, and names the signal") {
  TestBrowser browser;
  const int pid = browser.open(on("a"));
  browser.send("eval 1 new Promise(() => console.log('waiting'))");
  browser.wait_for_console("waiting");
  ::kill(pid, SIGTERM);
  CHECK_THAT(text_of(browser.next_reply(), "error"), Contains("SIGTERM"));
  CHECK(browser.wait_for("crashed").at("tab") == 1);
}

TEST_CASE("kill refuses any process but the browser's own children") {
  TestBrowser browser;
  const Subprocess bystander = must(Subprocess::start({.argv = {"sleep", "100"}}));
  CHECK_THAT(browser.error(fmt::format("kill {}", bystander.pid())), Contains("not one of this browser's"));
  CHECK_THAT(browser.error(fmt::format("kill {}", browser.process().pid())), Contains("quit"));
  CHECK(is_process_running(bystander.pid()));
}

TEST_CASE_METHOD(OnePage, "renderers outlive the zygote, which is replaced") {
  TestBrowser browser({"--spare-renderers=0"});
  browser.open(on("a"));
  const int zygote = number_of(browser.processes("zygote").at(0), "pid");
  browser.ok(fmt::format("kill {}", zygote));
  CHECK(browser.eval(1, "document.title") == "Page");
  browser.open(on("b"));
  CHECK(number_of(browser.processes("zygote").at(0), "pid") != zygote);
}

TEST_CASE_METHOD(OnePage, "a stopped zygote or spare is replaced") {
  TestBrowser browser;
  browser.open(on("a"));
  REQUIRE(wait_until([&] { return browser.processes("spare").size() == 1; }));
  const int stopped = number_of(browser.processes(GENERATE("zygote", "spare")).at(0), "pid");
  ::kill(stopped, SIGSTOP);
  REQUIRE(wait_until([&] { return is_gone(stopped); }));
  browser.open(on("b"));
  browser.open(on("c"));
}

TEST_CASE_METHOD(OnePage, "a stopped renderer is hung until it is continued") {
  TestBrowser browser;
  const int pid = browser.open(on("a"));
  ::kill(pid, SIGSTOP);
  CHECK(wait_until([&] { return browser.state(1) == "hung"; }));
  ::kill(pid, SIGCONT);
  CHECK(wait_until([&] { return browser.state(1) == "ready"; }));
  CHECK(browser.eval(1, "document.title") == "Page");
}

TEST_CASE_METHOD(OnePage, "a spinning tab can be closed, reloaded or taken elsewhere") {
  TestBrowser browser;
  const int spinning = browser.open(on("a"));
  browser.spin(1);
  const std::array<std::string, 3> ways_out{"close 1", "reload 1", "goto 1 " + on("b")};
  browser.ok(ways_out.at(GENERATE(0, 1, 2)));
  CHECK(wait_until([&] { return is_gone(spinning); }));
}

TEST_CASE_METHOD(OnePage, "a long task makes its tab hung, and holds up no other tab") {
  TestBrowser browser({"--hang-timeout=300ms"});
  browser.open(on("a"));
  browser.open(on("a"));
  browser.spin(1);
  REQUIRE(wait_until([&] { return browser.state(1) == "hung"; }));
  CHECK(browser.eval(2, "6 * 7") == 42);
  const auto hung = browser.processes("renderer").at(0);
  CHECK(hung.at("state") == "hung");
  CHECK(hung.at("cpu_percent").to_number<double>() > 0);
}

TEST_CASE_METHOD(OnePage, "ps agrees with the kernel about processes, threads, memory and the sandbox") {
  TestBrowser browser;
  const int pid = browser.open(on("a"));
  CHECK(children_of(browser.process().pid()).size() >= 2);
  CHECK_THAT(boost::json::serialize(browser.processes("browser").at(0).at("threads")),
             Contains("\"ui\"") && Contains("\"network\"") && Contains("\"storage\""));

  const auto before = browser.processes("renderer").at(0);
  CHECK(before.at("pid") == pid);
  CHECK(before.at("threads").at(0).at("name") == "main");
  CHECK(number_of(before, "network_bytes") > 0);
  CHECK(number_of(before, "ipc_messages") > 0);
  CHECK_THAT(text_of(before, "sandbox"), Contains("seccomp"));
  CHECK_THAT(must(read_file(fmt::format("/proc/{}/status", pid))), Contains("Seccomp:\t2"));

  browser.eval(1, "(window.kept = new Uint8Array(64 << 20).fill(1)).length");
  const auto after = browser.processes("renderer").at(0);
  CHECK(number_of(after, "private_kib") - number_of(before, "private_kib") > 60 * 1024);
  CHECK(number_of(after, "pss_kib") >= number_of(after, "private_kib"));
}

TEST_CASE("no child outlives the browser, however it ends") {
  TestBrowser browser({"--demo"});
  browser.ok("tabs");
  browser.spin(1);
  const std::vector<pid_t> children = children_of(browser.process().pid());
  REQUIRE(children.size() > 3);

  const int signal = GENERATE(0, SIGTERM, SIGINT, SIGHUP, SIGKILL);
  CAPTURE(signal);
  if (signal == 0) browser.ok("quit");
  browser.process().signal(signal);
  CHECK(browser.process().wait().code == (signal == 0 ? 0 : 128 + signal));
  if (signal != SIGKILL) CHECK(std::ranges::all_of(children, is_gone));
  CHECK(wait_until([&] { return std::ranges::none_of(children, is_process_running); }));
}

TEST_CASE("a renderer inherits no descriptor that was meant for another") {
  constexpr std::size_t kSpares = 12;  // Asked for at once, so that the zygote reads ahead.
  TestBrowser browser({fmt::format("--spare-renderers={}", kSpares)});
  std::vector<boost::json::object> spares;
  REQUIRE(wait_until([&] {
    spares = browser.processes("spare");
    return spares.size() == kSpares &&
           std::ranges::all_of(spares, [](const auto& spare) { return spare.at("sandbox") != "none"; });
  }));
  const auto descriptor_count = [](const boost::json::object& process) {
    using Folder = std::filesystem::directory_iterator;
    return std::distance(Folder(fmt::format("/proc/{}/fd", number_of(process, "pid"))), Folder());
  };
  for (const boost::json::object& spare : spares) {
    CHECK(descriptor_count(spare) == descriptor_count(spares.back()));
  }
}

TEST_CASE("a further site costs the browser three descriptors, so that 5,000 fit in 20,000") {
  const TemporaryFolder folder{{"page.html", "Some text"}};
  TestBrowser browser({"--spare-renderers=0", "--renderer-process-limit=100"}, folder.path());
  const auto descriptor_count = [&] {
    using Folder = std::filesystem::directory_iterator;
    return std::distance(Folder(fmt::format("/proc/{}/fd", browser.process().pid())), Folder());
  };
  browser.open("./page.html");
  const auto with_one = descriptor_count();
  constexpr std::ptrdiff_t kFurtherTabs = 10;
  for (std::ptrdiff_t tab = 0; tab < kFurtherTabs; ++tab) {
    browser.open("./page.html");
  }
  REQUIRE(browser.processes("renderer").size() == std::size_t{1} + kFurtherTabs);
  CHECK(wait_until([&] { return descriptor_count() <= with_one + 3 * kFurtherTabs; }));
}

TEST_CASE("the zygote keeps little of the code that it ran to start, and can still fork", "[no-sanitizer]") {
  TestBrowser browser;
  const int renderer = browser.open("data:text/html,Some text");
  const int zygote = number_of(browser.processes("zygote").at(0), "pid");
  const auto mapped_file_kib = [](int pid) {
    const std::string status = must(read_file(fmt::format("/proc/{}/status", pid)));
    return std::stol(status.substr(status.find("RssFile:") + std::strlen("RssFile:")));
  };
  CHECK(wait_until([&] { return mapped_file_kib(zygote) < mapped_file_kib(renderer) / 2; }));
  CHECK(browser.open("data:text/html,More text") != renderer);
}

TEST_CASE("OpenSSL is not loaded until a page needs TLS") {
  const TestSite site({{"index.html", "Some text"}});
  TestBrowser browser;
  const auto maps = [&] { return must(read_file(fmt::format("/proc/{}/maps", browser.process().pid()))); };
  browser.open(site.url("a.localhost", "/"));
  CHECK_THAT(maps(), !Contains("libcrypto"));
  CHECK_THAT(browser.error(fmt::format("open https://a.localhost:{}/", site.port())), Contains("TLS"));
  CHECK_THAT(maps(), Contains("libcrypto"));
}

TEST_CASE("running out of descriptors fails only the new tab, which recovers when there is room",
          "[no-sanitizer]") {
  const TestSite site({{"index.html", "Some text"}});
  const TemporaryFolder folder;
  TestBrowser browser({"--spare-renderers=0"});
  browser.open(site.url("first.localhost", "/"));
  rlimit plenty{};
  REQUIRE(::prlimit(browser.process().pid(), RLIMIT_NOFILE, nullptr, &plenty) == 0);
  const rlimit few{.rlim_cur = 80, .rlim_max = plenty.rlim_max};
  REQUIRE(::prlimit(browser.process().pid(), RLIMIT_NOFILE, &few, nullptr) == 0);

  // Enough that the failed tabs' idle connections alone could take all that is left.
  constexpr int kTabs = 80;
  const auto open_tab = [&](int tab) {
    return "open " + site.url(fmt::format("site{}.localhost", tab), "/");
  };
  for (int tab = 2; tab < kTabs; ++tab) {
    browser.send(open_tab(tab));
    browser.next_reply();
  }
  CHECK_THAT(browser.error(open_tab(kTabs)), Contains("Too many open files"));
  CHECK(browser.state(kTabs) == "failed");

  // A frame and a large message each come with a descriptor.
  browser.ok(fmt::format("screenshot 1 {}/first.png", folder.path().string()));
  CHECK(browser.eval(1, "'x'.repeat(1 << 20)").as_string().size() == 1 << 20);
  CHECK(browser.state(2) == "ready");

  REQUIRE(::prlimit(browser.process().pid(), RLIMIT_NOFILE, &plenty, nullptr) == 0);
  CHECK(browser.ok(fmt::format("reload {}", kTabs)).at("state") == "ready");
}

TEST_CASE("connections leave descriptors for new tabs, however many hosts a page has used",
          "[no-sanitizer]") {
  const TestSite site({{"index.html", "Some text"}, {"empty.js", ""}});
  TestBrowser browser({"--spare-renderers=0"});
  rlimit limit{};
  REQUIRE(::prlimit(browser.process().pid(), RLIMIT_NOFILE, nullptr, &limit) == 0);
  limit.rlim_cur = 256;
  REQUIRE(::prlimit(browser.process().pid(), RLIMIT_NOFILE, &limit, nullptr) == 0);

  browser.open(site.url("first.localhost", "/"));
  CHECK(
      browser.eval(
          1,
          "Promise.all(Array.from({length: 250}, (_, n) => new Promise((loaded, failed) =>"
          "  document.body.append(Object.assign(document.createElement('script'),"
          "    {src: `//h${n}.first.localhost:${location.port}/empty.js`, onload: loaded, onerror: failed}))"
          "))).then((all) => all.length)") == 250);
  for (int tab = 2; tab < 10; ++tab) {
    CHECK(browser.ok("open " + site.url(fmt::format("site{}.localhost", tab), "/")).at("state") == "ready");
  }
}

TEST_CASE("a missing or broken renderer program is named") {
  const TemporaryFolder folder;
  std::filesystem::copy(built_program("bulkhead"), folder.path());
  const SubprocessOptions run{.argv = {folder.path() / "bulkhead", "run", "about:blank"}};
  const ProgramRun missing = run_program(run);
  CHECK(missing.status == 1);
  CHECK_THAT(missing.err, Contains("bulkhead-renderer: No such file"));

  std::filesystem::create_symlink("/bin/false", folder.path() / "bulkhead-renderer");
  const ProgramRun broken = run_program(run);
  CHECK(broken.status == 1);
  CHECK_THAT(broken.err, Contains("the zygote exited with status 1"));
}

}  // namespace bulkhead::test
