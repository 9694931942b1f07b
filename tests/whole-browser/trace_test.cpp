#include <boost/json/parse.hpp>

#include <csignal>
#include <map>
#include <set>

#include "tests/whole-browser/test_browser.h"

namespace bulkhead::test {
namespace {

struct TraceSummary {
  explicit TraceSummary(const std::string& text) {
    const boost::json::value trace = boost::json::parse(text);
    for (const boost::json::value& event : trace.at("traceEvents").as_array()) {
      add(event.as_object());
    }
  }

  void add(const boost::json::object& event) {
    const std::string phase = text_of(event, "ph");
    const int pid = number_of(event, "pid");
    if (phase == "M") {
      names.insert(text_of(event.at("args").as_object(), "name"));
      return;
    }
    int& depth = open_spans[number_of(event, "tid")];
    categories[pid].insert(text_of(event, "cat"));
    if (phase == "B") ++depth;
    if (phase == "E") --depth;
    if (phase == "s") flow_starts[text_of(event, "id")] = pid;
    if (phase == "f") flow_finishes[text_of(event, "id")] = pid;
    if ((phase == "s" || phase == "f") && depth == 0) ++flows_outside_spans;
  }

  std::set<std::string> names;  // Of processes and threads.
  std::map<int, std::set<std::string>> categories;
  std::map<int, int> open_spans;
  std::map<std::string, int> flow_starts;
  std::map<std::string, int> flow_finishes;
  int flows_outside_spans = 0;
};

}  // namespace

TEST_CASE("a trace holds every process and thread, a killed renderer too, however the browser exits") {
  const TestSite site({{"page.html", "<script>console.log('hello')</script>"}});
  TestBrowser browser({"--trace=trace.json"}, site.folder().path());
  const int browser_pid = browser.process().pid();
  const int killed = browser.open(site.url("a.localhost", "/page.html"));
  browser.spin(1);
  browser.ok(fmt::format("kill {}", killed));
  browser.open(site.url("b.localhost", "/page.html"));
  if (GENERATE(true, false)) browser.process().signal(SIGTERM);
  browser.finish();

  const TraceSummary trace(site.folder().read("trace.json"));
  for (const char* name : {"browser", "ui", "network", "storage", "main", "renderer http://a.localhost",
                           "renderer http://b.localhost"}) {
    CAPTURE(name);
    CHECK(trace.names.contains(name));
  }
  CHECK(trace.categories.at(browser_pid).contains("navigation"));
  CHECK(trace.categories.at(killed).contains("ipc"));
  for (const auto& [tid, depth] : trace.open_spans) {
    CHECK(depth == 0);
  }

  // Perfetto draws an arrow only between two spans.
  CHECK(trace.flows_outside_spans == 0);
  int arrows_to_killed = 0;
  for (const auto& [id, pid] : trace.flow_finishes) {
    if (pid == killed && trace.flow_starts.at(id) == browser_pid) ++arrows_to_killed;
  }
  CHECK(arrows_to_killed > 0);
}

TEST_CASE("a run that times out still writes its trace") {
  const TemporaryFolder folder;
  const std::string option = "--trace=" + (folder.path() / "trace.json").string();
  CHECK(run_bulkhead({"run", "about:blank", "--check=false", "--timeout=200ms", option}).status == 3);
  CHECK(TraceSummary(folder.read("trace.json")).names.contains("browser"));
}

}  // namespace bulkhead::test
