#include <algorithm>

#include "tests/support/test_site.h"
#include "tests/tools/experiment_fixture.h"
#include "tools/experiments/process-limit/findings.h"
#include "tools/experiments/process-limit/url_list.h"

namespace bulkhead::test {
namespace {

using Urls = std::vector<std::string>;

experiments::CellSummary measured_cell(const char* model, const char* over_limit, int limit,
                                       const std::map<std::string, double>& figures) {
  experiments::CellSummary summary{
      .cell = {{"browser", "bulkhead"}, {"model", model}, {"over_limit", over_limit}, {"limit", limit}}};
  for (const auto& [name, value] : figures) {
    summary.figures.emplace(name, experiments::Spread::of({value}));
  }
  summary.repeats = summary.figures;
  return summary;
}

}  // namespace

TEST_CASE("a URL list reads the same however it was saved") {
  using namespace std::string_literals;
  const std::string list = GENERATE(
      as<std::string>(), "http://a.test/\nhttp://b.test/",
      "\xEF\xBB\xBF"
      "a.test\r\nb.test\r\n",
      "a.test\rb.test\r", "# mine\n\n  a.test  # first\n\tB.test\xC2\xA0\n", "1,a.test\n2.0,b.test\n",
      "rank,domain\n1, a.test\n2, b.test\n,\n", "\"1\";\"a.test\"\n\"2\";\"b.test\"\n",
      "1\ta.test\tnews\n2\tb.test\tshop\n", "origin,rank\nhttp://a.test,1000\nhttp://b.test,1000\n",
      "GlobalRank,TldRank,Domain,TLD\n1,1,a.test,test\n2,2,b.test,test\n", "URL\n\"a.test\"\nb.test,,\n",
      "\xFF\xFE"
      "a\0.\0t\0e\0s\0t\0\n\0b\0.\0t\0e\0s\0t\0"s);
  CAPTURE(list);
  CHECK(must(experiments::parse_url_list(list, 10)) == Urls{"http://a.test/", "http://b.test/"});
}

TEST_CASE("a URL in a list keeps its commas and its fragment") {
  CHECK(must(experiments::parse_url_list(
            "https://a.test/x,1#top\n2,https://b.test/?q=1,2\nlocalhost:81\nlater", 3)) ==
        Urls{"https://a.test/x,1#top", "https://b.test/?q=1,2", "http://localhost:81/"});
}

TEST_CASE("a line that is no URL is named by its number") {
  const std::string line = GENERATE("two words", "word", "12", "3.5", "7,", "a.test,b.test", "ftp://a.test",
                                    "http://", "me@a.test", "./page.html", "javascript:alert(1)");
  CAPTURE(line);
  const Result<Urls> urls = experiments::parse_url_list("a.test\r\n\r\n" + line + "\r\n", 10);
  REQUIRE_FALSE(urls);
  CHECK_THAT(urls.error().message, Catch::StartsWith("line 3, "));
}

TEST_CASE(
    "a skewed workload favours its first site, gives each site a tab, and frames only the other sites") {
  const experiments::Workload workload{.tabs = 200, .sites = 5, .seed = 1, .frames = 2, .skew = 2};
  std::map<std::string, int> tabs;
  for (const std::string& url : workload.tab_urls(80)) {
    const std::vector<std::string_view> parts = split(url, "/:?=,");  // http, host, port, frames, host, host
    REQUIRE(parts.size() == 6);
    CHECK(std::set{parts[1], parts[4], parts[5]}.size() == 3);
    ++tabs[std::string(parts[1])];
    tabs.try_emplace(std::string(parts[4]), 0);
  }
  CHECK(tabs.size() == 5);
  CHECK(tabs["site1.localhost"] > 100);
  CHECK(tabs["site5.localhost"] >= 1);
}

TEST_CASE("the findings name the limit beyond which memory buys nothing, and what fits a budget") {
  const auto cell = [](const char* model, const char* over_limit, int limit, double mib, double lost,
                       double discarded, double sharing) {
    return measured_cell(model, over_limit, limit,
                         {{"renderers", limit},
                          {"pss_mib", mib},
                          {"peak_pss_mib", mib},
                          {"tabs_lost", lost},
                          {"tabs_discarded", discarded},
                          {"sites_sharing", sharing}});
  };
  const std::vector cells{
      cell("site-instance", "share", 2, 40, 4, 0, 0), cell("site-instance", "share", 4, 60, 2, 0, 0),
      cell("site-instance", "share", 6, 80, 2, 0, 0), cell("tab", "share", 4, 41, 2, 0, 2),
      cell("site-instance", "discard", 2, 39, 1, 6, 0)};
  const auto findings = experiments::process_limit_findings(cells, {.tabs = 8, .memory_budget_mib = 50});
  CHECK_THAT(findings[0], Catch::Contains("within 50 MiB is: Model site-instance, discarding, limit 2") &&
                              Catch::Contains("Without discarding, it is: Model site-instance, limit 2"));
  CHECK_THAT(findings[1],
             Catch::Contains("saves 50%, or 10.0 MiB a renderer") && Catch::Contains("Beyond a limit of 4,"));
  CHECK_THAT(experiments::process_limit_findings(cells, {.tabs = 8, .memory_budget_mib = 5})[0],
             Catch::StartsWith("Nothing fits"));
}

TEST_CASE_METHOD(ExperimentFixture,
                 "the usual sweep shows what sharing and discarding cost where a soft limit does nothing") {
  const boost::json::value results = results_of(
      "process-limit", {"--tabs=2", "--sites=2", "--repeat=1", "--memory-budget=100G", "--dwell=1ms"});
  REQUIRE(results.at("cells").as_array().size() == 6);  // At limits of 1 and 2: soft, discard and tab.
  CHECK(results.at_pointer("/cells/0/note") == "never bound, as sites never share");
  CHECK(median(results, 0, "renderers") == 2);
  CHECK(median(results, 0, "tabs_lost") == 1);

  CHECK(results.at_pointer("/cells/2/note") == "held by discarding");
  CHECK(median(results, 2, "renderers") == 1);
  CHECK(median(results, 2, "tabs_discarded") == 1);
  CHECK(median(results, 2, "peak_pss_mib") >= median(results, 2, "pss_mib"));

  CHECK(results.at_pointer("/cells/4/model") == "tab");
  CHECK(median(results, 4, "sites_sharing") == 2);
  CHECK(median(results, 4, "tabs_lost") == 2);
  CHECK(median(results, 4, "busy_delay_ms") > 0);
  CHECK_THAT(results.at_pointer("/findings/0").as_string().c_str(),
             Catch::Contains("sites sharing: 0; tabs discarded: 0"));
}

TEST_CASE_METHOD(ExperimentFixture, "a user's broken pages are each listed, and nothing is recommended") {
  const TestSite site({{"good.html", "<script>alert(1)</script>"},
                       {"throws.html", "<script>throw new Error('broken')</script>"}});
  folder.write("urls.txt", fmt::format("{}\n{}\n{}\nnowhere.test\n", site.url("a.localhost", "/good.html"),
                                       site.url("b.localhost", "/throws.html"),
                                       site.url("c.localhost", "/missing.html")));
  const boost::json::value results =
      results_of("process-limit", {"--urls=urls.txt", "--limits=9", "--repeat=1", "--memory-budget=100G",
                                   "--dwell=1ms", "--host-resolver-rules=MAP nowhere.test ~NOTFOUND"});
  const boost::json::array& errors = results.at_pointer("/runs/0/page_errors").as_array();
  REQUIRE(errors.size() == 3);
  CHECK_THAT(errors[0].as_string().c_str(), Catch::StartsWith("http://nowhere.test/: "));
  CHECK_THAT(errors[1].as_string().c_str(), Catch::Contains("/throws.html: ") && Catch::Contains("broken"));
  CHECK_THAT(errors[2].as_string().c_str(), Catch::Contains("/missing.html: ") && Catch::Contains("404"));
  REQUIRE(results.at("findings").as_array().size() == 1);
  CHECK_THAT(results.at_pointer("/findings/0").as_string().c_str(),
             Catch::Contains("nothing is recommended"));
}

TEST_CASE_METHOD(ExperimentFixture,
                 "a sweep that needs more descriptors than there are says so before it runs") {
  SubprocessOptions options = command("process-limit", {"--tabs=500", "--limits=500"});
  options.argv.insert(options.argv.begin(), {"prlimit", "--nofile=256"});
  const ProgramRun result = run_program(options);
  CHECK(result.status == 2);
  CHECK_THAT(result.err, Catch::Contains("500 renderers") && Catch::Contains("allows 256"));
  CHECK(std::filesystem::is_empty(folder.path()));
}

TEST_CASE_METHOD(ExperimentFixture, "Chromium puts the same workload in as many renderers as Bulkhead does") {
  const boost::json::value results =
      results_of("process-limit",
                 {"--browser=chromium", "--tabs=3", "--sites=2", "--frames=1", "--limits=1", "--repeat=1"});
  CHECK(results.at_pointer("/cells/1/browser") == "chromium");
  CHECK_THAT(results.at_pointer("/versions/chromium").as_string().c_str(), Catch::Contains("Chrome/"));
  for (const int cell : {0, 1}) {
    CAPTURE(cell);
    CHECK(median(results, cell, "renderers") == 2);
    CHECK(median(results, cell, "tabs_lost") == 2);
    CHECK(median(results, cell, "sites_sharing") == 0);
  }
}

}  // namespace bulkhead::test
