#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "tests/support/test_site.h"
#include "tests/tools/experiment_fixture.h"
#include "tools/experiments/process-limit/peak_memory.h"
#include "tools/experiments/process-limit/url_list.h"
#include "tools/experiments/process-limit/workload.h"

namespace bulkhead::test {
namespace {

using Urls = std::vector<std::string>;

// Its script, style sheet and image are missing. Of its frames, one is missing, one has no address, and one
// is of another site and lacks an image.
constexpr const char* kPageWithHoles = R"(<link rel=stylesheet href=gone.css><img src=gone.png>
    <script src="http://stats.test/analytics.js"></script>
    <iframe src=gone.html></iframe><iframe src="http://nowhere.test/ad"></iframe>
    <iframe src="http://b.localhost:{{port}}/frame.html"></iframe>)";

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
      "Top sites\nrank,domain\n1,a.test\n2,b.test\n",
      "Site, by visits;\nMay 2026;\n;\nrank;url\n1;a.test\n2;b.test\n",
      "sep=,\r\nrank,domain\r\n1,a.test\r\n2,b.test\r\n", "sep=;\n1;a.test\n2;b.test\n",
      "sep=\t\n1\ta.test\n2\tb.test\n", "\"sep=;\"\n\"Rank, global\";Domain\n1;a.test\n2;b.test\n",
      "rank,domain\n#N/A,a.test\n2,b.test\n", "#DIV/0!,a.test\n#NAME?,b.test\n#3,c.test\n",
      "rank\tchange\tsite\n1\t#N/A\ta.test\n2\t#WERT!\tb.test\n",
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
  const std::string line =
      GENERATE("two words", "word", "12", "3.5", "7,", "a.test,b.test", "ftp://a.test", "http://",
               "me@a.test", "./page.html", "javascript:alert(1)", "#N/A", "4,#N/A");
  CAPTURE(line);
  const Result<Urls> urls = experiments::parse_url_list("a.test\r\n\r\n" + line + "\r\n", 10);
  REQUIRE_FALSE(urls);
  CHECK_THAT(urls.error().message, Catch::StartsWith("line 3, "));
}

TEST_CASE("a bad first row is not taken for a title") {
  const std::string list =
      GENERATE("\nword\na.test\n", "rank,domain\n1,word\n2,a.test\n", "a.test\nurl\nb.test\n");
  const Result<Urls> urls = experiments::parse_url_list(list, 10);
  REQUIRE_FALSE(urls);
  CHECK_THAT(urls.error().message, Catch::StartsWith("line 2, "));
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

TEST_CASE_METHOD(ExperimentFixture,
                 "the usual sweep shows what sharing and discarding cost where a soft limit does nothing") {
  const boost::json::value results = results_of(
      "process-limit", {"--tabs=2", "--sites=2", "--repeat=1", "--memory-budget=100G", "--dwell=1ms"});
  REQUIRE(results.at("cells").as_array().size() == 6);  // At limits of 1 and 2: soft, discard and tab.
  CHECK(results.at_pointer("/cells/0/note") == "exceeded, as sites never share");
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
             Catch::Contains("is model site-instance, limit 2.") && Catch::Contains("gives up nothing"));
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

TEST_CASE_METHOD(ExperimentFixture, "every failed request is listed under its page, and can be ignored") {
  const std::string browser = GENERATE("bulkhead", "chromium");
  CAPTURE(browser);
  const TestSite site(
      {{"holes.html", kPageWithHoles}, {"frame.html", "<img src=inner.png>"}, {"good.html", "<p>Whole"}});
  const std::string page = site.url("a.localhost", "/holes.html");
  folder.write("urls.txt", fmt::format("{}\n{}\n", page, site.url("c.localhost", "/good.html")));
  const boost::json::value results = results_of(
      "process-limit", {"--browsers=" + browser, "--urls=urls.txt", "--limits=9", "--repeat=1",
                        "--ignore-errors=analytics", "--host-resolver-rules=MAP *.test ~NOTFOUND"});
  std::set<std::string> failed;
  for (const boost::json::object& request :
       objects_of(results.at_pointer("/runs/0").as_object(), "failed_requests")) {
    const std::string url = text_of(request, "url");
    failed.insert(url.substr(url.rfind('/') + 1));
    CHECK(text_of(request, "page") == page);
    CHECK(flag_of(request, "ignored") == url.ends_with("analytics.js"));
  }
  CHECK(failed ==
        std::set<std::string>{"ad", "analytics.js", "gone.css", "gone.html", "gone.png", "inner.png"});
  CHECK(results.at("verdicts").as_array().empty());
  CHECK_THAT(run("report", {"out"}).out,
             Catch::Contains("Errors in " + page) && Catch::Contains("nothing is recommended"));

  const std::string lenient =
      run("report", {"--ignore-errors=/gone.,nowhere*/ad", "--ignore-errors", "*.png", "out"}).out;
  CHECK_THAT(lenient, Catch::Contains("The most isolated setting") && Catch::Contains("/gone.css: ") &&
                          Catch::Contains("(ignored)"));
}

TEST_CASE_METHOD(ExperimentFixture,
                 "memory that a frame gave up before the last tab opened counts towards the peak",
                 "[no-sanitizer]") {
  const TestSite site({{"page.html", "<iframe src='http://b.localhost:{{port}}/frame.html'></iframe>"},
                       {"frame.html", "<script>const block = new Uint8Array(300 << 20).fill(1)</script>"},
                       {"small.html", "<p>Small"}});
  folder.write("urls.txt", fmt::format("{}\n{}\n", site.url("a.localhost", "/page.html"),
                                       site.url("c.localhost", "/small.html")));
  const boost::json::value results =
      results_of("process-limit", {"--urls=urls.txt", "--limits=1", "--over-limit=discard", "--repeat=1"});
  CHECK(median(results, 0, "tabs_discarded") == 1);
  CHECK(median(results, 0, "peak_pss_mib") > 300);
}

TEST_CASE("a spike that no sample saw counts towards the peak, and only once", "[no-sanitizer]") {
  const auto spike = [] {
    constexpr std::size_t kBytes = std::size_t{100} << 20;
    void* block =
        ::mmap(nullptr, kBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    REQUIRE(block != MAP_FAILED);
    ::munmap(block, kBytes);
  };
  must(experiments::PeakMemory(::getpid()).read_mib());  // It clears the marks of any earlier test.
  experiments::PeakMemory peak(::getpid());
  const double before = must(peak.read_mib());
  spike();
  CHECK(must(peak.read_mib()) == Approx(before + 100).margin(20));
  CHECK(must(experiments::PeakMemory(::getpid()).read_mib()) == Approx(before).margin(20));
}

TEST_CASE_METHOD(ExperimentFixture,
                 "a sweep of budgets gives each to the browser, which discards to keep it") {
  const boost::json::value results = results_of(
      "process-limit", {"--budgets=none,1M", "--tabs=3", "--sites=3", "--dwell=1ms", "--repeat=1"});
  REQUIRE(results.at("cells").as_array().size() == 2);
  CHECK(median(results, 0, "tabs_discarded") == 0);
  CHECK(median(results, 1, "tabs_discarded") > 0);
  CHECK_THAT(results.at_pointer("/cells/1/note").as_string().c_str(),
             Catch::StartsWith("over its budget by"));
  CHECK(results.at_pointer("/verdicts/0/command_line") ==
        "bulkhead --process-model=site-instance --renderer-process-limit=3");
  CHECK_THAT(run({"--budgets=1.5G", "--list-cells"}).out, Catch::Contains(" --budgets=1536M "));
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
