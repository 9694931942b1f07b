#include <algorithm>

#include "common/file.h"
#include "common/text.h"
#include "tests/whole-browser/test_browser.h"

namespace bulkhead::test {
namespace {

std::string narration_of(const TestBrowser& browser) {
  std::string all;
  for (const boost::json::object& event : browser.events()) {
    if (event.at("event") == "explain") all += text_of(event, "text") + "\n";
  }
  return all;
}

// It grows whenever any of the process's threads wakes.
std::string context_switches(int pid) {
  std::string counts;
  for (const auto& task : std::filesystem::directory_iterator(fmt::format("/proc/{}/task", pid))) {
    const Result<std::string> status = read_file(task.path() / "status");
    if (status) counts += status->substr(status->find("voluntary_ctxt_switches"));
  }
  return counts;
}

}  // namespace

TEST_CASE("the shell answers piped commands as text, carries on after errors, and quits at the end") {
  const TemporaryFolder folder({{"page.html", "<title>Hello</title><script>console.log('a\\nb')</script>"}});
  const ProgramRun run =
      run_program({.argv = {built_program("bulkhead"), "--headless"}, .directory = folder.path()},
                  "nonsense\n\nopen ./page.html\r\nclose 7\ntabs\nhelp\neval 1 6 * 7");
  CHECK(run.status == 0);
  CHECK_THAT(run.out, Contains("[tab 1] a\n[tab 1] b\n") && Contains("\"Hello\"") && Contains("ready") &&
                          Contains("goto TAB URL") && Catch::EndsWith("\n42\n"));
  CHECK(split(run.err, "\n").size() == 2);
  CHECK_THAT(run.err, Contains("unknown command \"nonsense\"") && Contains("no tab 7"));
}

TEST_CASE("eval gives JSON, awaits promises and reports what was thrown") {
  TestBrowser browser;
  browser.open("about:blank");
  CHECK(boost::json::serialize(browser.eval(1, "({a: [1, 'é\\n', null]})")) == R"({"a":[1,"é\n",null]})");
  CHECK(browser.eval(1, "new Promise(done => setTimeout(done, 1, 'later'))") == "later");
  CHECK(browser.eval(1, "undefined").is_null());
  CHECK_THAT(browser.error("eval 1 missing()"), Contains("ReferenceError"));
  CHECK_THAT(browser.error("wait 1 ("), Contains("SyntaxError"));
}

TEST_CASE("a line that is not UTF-8 or is too long gets one valid reply") {
  TestBrowser browser;
  CHECK_THAT(browser.error("\xff\x1b"), Contains("unknown command"));
  CHECK_THAT(browser.error("eval 1 " + std::string(17 << 20, '1')), Contains("longer than 16 MiB"));
  browser.ok("tabs");
}

TEST_CASE("a wait that times out fails, and the shell goes on") {
  const TestSite site({{"slow.html", ""}});
  TestBrowser browser({"--timeout=100ms"});
  CHECK_THAT(browser.error("open " + site.url("a.localhost", "/slow.html?delay=60000")),
             Contains("timed out after 100ms") && Contains("no response"));
  CHECK(browser.state(1) == "loading");
  browser.ok("close 1");
}

TEST_CASE("URL arguments and the demo are events, so that replies still pair with commands") {
  TestBrowser browser({"--demo", "about:blank"});
  CHECK(browser.ok("tabs").at("tabs").as_array().size() == 5);
  CHECK(browser.processes("renderer").size() == 5);
  CHECK(browser.wait_for("startup").at("tab") == 1);
  CHECK(browser.wait_for_event([](const auto& event) { return event.contains("processes"); }).at("event") ==
        "startup");
}

TEST_CASE("a dialog pauses its own renderer only, and commands say so until it is answered") {
  const TemporaryFolder folder({{"ask.html", "<script>answer = prompt('Name?', 'Ada')</script>"}});
  TestBrowser browser({"--hang-timeout=1ms"}, folder.path());
  browser.send("open ./ask.html");
  const auto reply = browser.next_reply();
  CHECK_THAT(text_of(reply, "error"), Contains("dialog is open"));
  CHECK(reply.at("dialog").at("default") == "Ada");
  CHECK(browser.wait_for("dialog").at("message") == "Name?");

  browser.open("about:blank");
  CHECK(browser.eval(2, "1") == 1);
  CHECK(browser.state(1) == "loading");
  CHECK_THAT(browser.error("eval 1 1"), Contains("dialog is open"));

  const auto [answer, expected] = GENERATE(table<std::string, std::string>(
      {{"accept Grace H", "Grace H"}, {"accept", "Ada"}, {"dismiss", "null"}}));
  browser.ok("dialog 1 " + answer);
  CHECK(browser.eval(1, "String(answer)") == expected.c_str());
  CHECK_THAT(browser.error("dialog 1 accept"), Contains("no dialog"));
}

TEST_CASE("endless dialogs cannot keep the user on a page") {
  const TestSite site(
      {{"trap.html", "<script>for (;;) alert('stay')</script>"}, {"out.html", "<title>Out</title>"}});
  TestBrowser browser;
  CHECK_THAT(browser.error("open " + site.url("a.localhost", "/trap.html")), Contains("dialog is open"));
  CHECK(browser.ok("goto 1 " + site.url("a.localhost", "/out.html")).at("title") == "Out");
}

TEST_CASE("only the visible tab gets animation frames") {
  TestBrowser browser;
  browser.open("about:blank");
  browser.open("about:blank");
  CHECK(browser.eval(1, "requestAnimationFrame(() => window.drawn = true), document.visibilityState") ==
        "hidden");
  browser.eval(2, "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))");
  CHECK(browser.eval(1, "typeof drawn") == "undefined");

  browser.ok(GENERATE("switch 1", "close 2"));
  browser.ok("wait 1 window.drawn");
  CHECK(browser.tab(1).at("visible") == true);
}

TEST_CASE("a hidden tab's timers wake once a second, unless that is turned off") {
  const auto ticks_while_hidden = [](std::vector<std::string> options) {
    TestBrowser browser(std::move(options));
    browser.open("about:blank");
    browser.open("about:blank");
    browser.eval(1, "ticks = 0, start = performance.now(), setInterval(() => ++ticks, 5)");
    return browser;
  };
  constexpr std::string_view kRate = "ticks / (2 + (performance.now() - start) / 1000)";
  TestBrowser throttled = ticks_while_hidden({});
  throttled.ok("wait 1 ticks >= 2");
  CHECK(throttled.eval(1, kRate).to_number<double>() <= 1);
  ticks_while_hidden({"--disable-background-timer-throttling"}).ok(fmt::format("wait 1 {} > 5", kRate));
}

TEST_CASE("an idle renderer never wakes") {
  TestBrowser browser;
  const int idle = browser.open("about:blank");
  browser.open("about:blank");
  // It may still be settling at first. After that, neither time nor ps wakes it.
  CHECK(wait_until([&] {
    const std::string before = context_switches(idle);
    browser.eval(2, "new Promise(done => setTimeout(done, 1100))");
    browser.ok("ps");
    return context_switches(idle) == before;
  }));
}

TEST_CASE("explain narrates input and each step of a navigation, by process and thread") {
  const TestSite site(
      {{"one.html", "<a href='http://b.localhost:{{port}}/two.html'>go</a>"},
       {"two.html", "<script>onload = () => setTimeout(() => console.log('arrived'))</script>"}});
  TestBrowser browser;
  browser.open(site.url("a.localhost", "/one.html"));
  browser.ok("explain 1 on");
  browser.ok("click 1 a");
  browser.wait_for_console("arrived");
  const int pid = number_of(browser.tab(1), "pid");
  browser.ok("explain 1 off");
  browser.eval(1, "0");

  const std::string ui = fmt::format("browser {} ui: ", browser.process().pid());
  const std::string narration = narration_of(browser);
  CHECK_THAT(narration,
             Contains(ui + "sends a click") && Contains(ui + "the page navigates") &&
                 Contains("network: has the response") && Contains("locked to http://b.localhost") &&
                 Contains(fmt::format("renderer {} main: the load event", pid)) && Contains("two.html:1"));
  browser.ok("reload 1");
  CHECK(narration_of(browser) == narration);
}

TEST_CASE("the demo's endless loop and endless microtasks freeze their page") {
  TestBrowser browser({"--hang-timeout=200ms"});
  browser.ok(GENERATE("demo endless-loop", "demo endless-microtasks"));
  browser.wait_for_console("Try:");
  CHECK(wait_until([&] { return browser.state(1) == "hung"; }));
  browser.ok("close 1");
}

TEST_CASE("the demo's other scenes load, and their pages go on answering") {
  TestBrowser browser;
  CHECK(browser.ok("demo").at("scenes").as_array().size() >= 6);
  CHECK_THAT(browser.error("demo nothing"), Contains("no scene"));
  browser.ok(GENERATE("demo endless-timeouts", "demo split-by-timeout", "demo split-by-yield", "demo worker",
                      "demo offscreen-canvas"));
  browser.wait_for("console");
  CHECK(browser.eval(1, "document.readyState") == "complete");
  CHECK(std::ranges::none_of(browser.events(),
                             [](const auto& event) { return event.at("event") == "problem"; }));
}

TEST_CASE("a tab that floods the console can still be closed") {
  TestBrowser browser;
  browser.open("about:blank");
  browser.eval(1, "setTimeout(() => { for (;;) console.log('flood'.repeat(100)); })");
  browser.wait_for_console("flood");
  browser.ok("close 1");
  CHECK(browser.finish().code == 0);
}

}  // namespace bulkhead::test
