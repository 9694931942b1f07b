#include <algorithm>
#include <csignal>

#include "common/file.h"
#include "common/process_stats.h"
#include "tests/support/waiting.h"
#include "tests/tools/experiment_fixture.h"

namespace bulkhead::test {
namespace {

namespace fs = std::filesystem;

// As the first version of process-limit wrote it: 4 tabs, limits of 1, 3 and 4, two repeats.
boost::json::value first_format_results() {
  return boost::json::parse(must(read_file(BULKHEAD_SOURCE_DIR "/tests/tools/stored/first-format.json")));
}

}  // namespace

TEST_CASE_METHOD(ExperimentFixture, "the experiment measures real renderers at each limit") {
  const ProgramRun result = run_bulkhead({"experiment", "process-limit", "--tabs=8", "--sites=2",
                                          "--limits=9,1", "--repeat=2", "--out", folder.path() / "out"});
  INFO(result.err);
  REQUIRE(result.status == 0);
  const std::vector<std::string_view> table = split(result.out, "\n");
  REQUIRE(table.size() > 4);
  CHECK_THAT(std::string(table[1]), Catch::Matches(" +1 +2 .* exceeded, as sites never share"));
  CHECK_THAT(std::string(table[2]), Catch::Matches(" +9 +8 .* no effect"));
  CHECK(table[3] == "Bulkhead: The most isolated setting is model site-instance, limit 9.");
  CHECK_THAT(std::string(table.back()), Catch::Contains("The limit had no effect at 9."));

  const boost::json::value json = saved_json();
  CHECK(json.at("format_version") == 2);
  CHECK(json.at("command").at(3) == "--tabs=8");
  CHECK(json.at("machine").at("cores").as_int64() > 0);
  CHECK(json.at("runs").as_array().size() == 4);
  CHECK(json.at_pointer("/runs/0/load_ms").as_array().size() == 8);
  CHECK(json.at_pointer("/cells/0/pss_mib/least").as_double() > 1);
  CHECK(json.at_pointer("/cells/0/confidence_95/renderers/high").as_double() == 2);

  const std::string csv = folder.read("out/results.csv");
  CHECK(split(csv, "\n").size() == 5);
  CHECK_THAT(csv, Catch::StartsWith("model,limit,tabs,sites,seed,repeat,status,renderers,pss_mib,") &&
                      Catch::Contains("\nsite-instance,9,8,2,1,2,ok,8,"));
  CHECK_THAT(folder.read("out/report.html"),
             Catch::Contains("no effect") && Catch::Contains("Chart.js v") && !Catch::Contains("{{script}}"));
}

TEST_CASE_METHOD(ExperimentFixture, "every site of the workload gets a tab") {
  REQUIRE(run({"--tabs=9", "--sites=8", "--limits=1", "--repeat=1", "--out=out"}).status == 0);
  CHECK(saved_json().at_pointer("/runs/0/renderers") == 8);
}

TEST_CASE_METHOD(ExperimentFixture, "a limit that tabs of one site reach is said to have held") {
  CHECK_THAT(run({"--tabs=3", "--sites=1", "--limits=2", "--repeat=1"}).out, Catch::Contains("  held\n"));
}

TEST_CASE_METHOD(ExperimentFixture, "earlier results are replaced only when that is asked for") {
  folder.write("out/results.csv", "earlier");
  const ProgramRun refused = run({"--tabs=1", "--repeat=1", "--out=out"});
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err, Catch::Contains("--overwrite"));
  CHECK(folder.read("out/results.csv") == "earlier");

  CHECK(run({"--tabs=1", "--repeat=1", "--out=out", "--overwrite"}).status == 0);
  CHECK_THAT(folder.read("out/results.csv"), Catch::StartsWith("model,"));

  folder.write("experiment-results/process-limit-1/results.csv", "earlier");
  CHECK(run({"--tabs=1", "--repeat=1"}).status == 0);
  CHECK_THAT(folder.read("experiment-results/process-limit-2/results.csv"), Catch::StartsWith("model,"));
}

TEST_CASE_METHOD(ExperimentFixture,
                 "a bad option of the experiment gets one line and status 2 before anything runs") {
  const std::string option =
      GENERATE("--limits=0", "--limits=2,x", "--tabs=-1", "--tabs=1.5", "--tabs=99999999999", "--sites=25",
               "--repeat=0", "--seed=-1", "--renderer-process-limit=3", "--no-such-option",
               "--log-level=loud", "stray", "--models=tabs", "--over-limit=drop", "--processes-per-site=0",
               "--skew=-1", "--frames=x", "--memory-budget=512", "--dwell=1", "--urls=missing.txt",
               "--browser=lynx", "--out=", "--limits=,", "--budgets=512", "--ignore-errors=,");
  CAPTURE(option);
  const ProgramRun result = run({option});
  CHECK(result.status == 2);
  CHECK(std::ranges::count(result.err, '\n') == 1);
  CHECK_THAT(result.err, Catch::Contains(option.substr(0, option.find('='))));
  CHECK(fs::is_empty(folder.path()));
}

TEST_CASE_METHOD(ExperimentFixture, "a run whose browser dies is recorded as failed, with no figures") {
  replace_browser_with("exit 9");
  const ProgramRun result = run({"--limits=2", "--repeat=1", "--out=out"});
  CHECK(result.status == 1);
  CHECK_THAT(result.out, Catch::Contains("1 of 1 runs failed"));
  CHECK_THAT(folder.read("out/results.csv"),
             Catch::EndsWith(",failed,,,,,,\"the browser exited with status 9\",bulkhead,share,,,,,,,,\n"));
  CHECK_FALSE(saved_json().at_pointer("/runs/0").as_object().contains("pss_mib"));
}

TEST_CASE_METHOD(ExperimentFixture, "an error's text stays text in the CSV and the report") {
  replace_browser_with(R"(read -r command; printf '%s\n' '{"ok":false,"error":"=a,\"b\"</script><b>"}')");
  run({"--limits=2", "--repeat=1", "--out=out"});
  CHECK_THAT(folder.read("out/results.csv"), Catch::Contains(R"("'=a,""b""</script><b>")"));
  CHECK_THAT(folder.read("out/report.html"),
             Catch::Contains(R"(\u003c/script>\u003cb>)") && !Catch::Contains("<b>"));
}

TEST_CASE_METHOD(ExperimentFixture, "Ctrl-C keeps the runs that have ended and leaves no process") {
  const CapturedOutput progress;
  SubprocessOptions options =
      command("process-limit", {"--tabs=4", "--limits=4", "--repeat=10000", "--out=out"});
  options.descriptors = {{STDERR_FILENO, progress.fd()}};
  Subprocess experiment = must(Subprocess::start(options));
  REQUIRE(wait_until([&] { return progress.text().find("[1/") != std::string::npos; }));
  std::vector<pid_t> processes;
  // The server, a browser, its zygote and a renderer.
  REQUIRE(wait_until([&] { return (processes = process_tree(experiment.pid())).size() >= 5; }));

  experiment.signal(SIGINT);
  CHECK(experiment.wait().signal == SIGINT);
  CHECK(wait_until([&] { return std::ranges::none_of(processes, is_process_running); }));
  CHECK(saved_json().at_pointer("/runs/0/status") == "ok");
  CHECK_THAT(run("report", {"out"}).out,
             Catch::Contains("No conclusion") && Catch::Contains("of 10000 runs"));
}

TEST_CASE_METHOD(ExperimentFixture,
                 "a resumed sweep keeps its runs, adds only what is missing, and refuses another's") {
  const boost::json::value first =
      results_of("process-limit", {"--tabs=2", "--skew=0.3", "--limits=1", "--repeat=1"});
  const ProgramRun refused = run({"--tabs=3", "--limits=1", "--resume", "--out=out"});
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err, Catch::Contains("another sweep"));
  CHECK(saved_json() == first);

  const boost::json::value resumed =
      results_of("process-limit", {"--tabs=2", "--skew=0.3", "--limits=1", "--repeat=2", "--resume"});
  REQUIRE(resumed.at("runs").as_array().size() == 2);
  CHECK(resumed.at_pointer("/runs/0/pss_mib").as_double() ==
        Approx(first.at_pointer("/runs/0/pss_mib").as_double()));
  CHECK(resumed.at_pointer("/runs/1/repeat") == 2);
  CHECK(resumed.at_pointer("/runs/1/load_ms").as_array().size() == 2);
}

TEST_CASE_METHOD(ExperimentFixture, "results that the first version stored still make a report") {
  const std::string stored = boost::json::serialize(first_format_results());
  folder.write("old/results.json", stored);
  const boost::json::value report = results_of("report", {"old", "old/results.json"});
  CHECK(report.at("runs").as_array().size() == 6);
  CHECK(median(report, 0, "pss_mib") == Approx(30.353).margin(0.001));
  CHECK(report.at_pointer("/cells/1/note") == "held");
  CHECK_THAT(folder.read("out/results.csv"),
             Catch::Contains("\nsite-instance,3,4,2,1,1,ok,3,30.46,15.75,83.98,0,"));
  CHECK(folder.read("old/results.json") == stored);
}

TEST_CASE_METHOD(ExperimentFixture, "a sweep that the first version began can be resumed") {
  boost::json::value stored = first_format_results();
  stored.at("runs").as_array().pop_back();
  folder.write("out/results.json", boost::json::serialize(stored));
  const boost::json::value resumed = results_of("process-limit", {"--resume"});
  REQUIRE(resumed.at("runs").as_array().size() == 6);
  CHECK(resumed.at_pointer("/runs/5/limit") == 1);
  CHECK(resumed.at_pointer("/runs/5/renderers") == 2);
  CHECK(resumed.at("browser_options") == boost::json::array{"--spare-renderers=0"});
  CHECK_THAT(
      boost::json::serialize(resumed.at("findings")),
      Catch::Contains("nothing is recommended") && Catch::Contains("methods 1 and 3 cannot be compared"));
}

TEST_CASE_METHOD(ExperimentFixture, "results whose peak left out loading open with a warning, and keep it") {
  const boost::json::value report =
      results_of("report", {BULKHEAD_SOURCE_DIR "/tests/tools/stored/second-method.json"});
  CHECK(median(report, 0, "peak_pss_mib") == Approx(33.4).margin(0.05));
  CHECK_THAT(report.at_pointer("/findings/0").as_string().c_str(),
             Catch::Contains("method 2 cannot be compared") && Catch::Contains("left out the loading"));
  CHECK_THAT(run("report", {"out"}).out, Catch::Contains("method 2 cannot be compared"));
}

TEST_CASE_METHOD(ExperimentFixture,
                 "results that are newer, damaged or of another workload are refused by name") {
  const auto [pointer, value, complaint] =
      GENERATE(table<std::string, int, std::string>({{"/format_version", 3, "has format 3"},
                                                     {"/runs/0/load_ms", 1, "damaged"},
                                                     {"/runs/0/limit", 77, "damaged"},
                                                     {"/workload/tabs", 5, "differ"}}));
  boost::json::value stored = first_format_results();
  folder.write("a/results.json", boost::json::serialize(stored));
  stored.at_pointer(pointer) = value;
  folder.write("b/results.json", boost::json::serialize(stored));
  const ProgramRun result = run("report", {"a", "b"});
  CHECK(result.status == 2);
  CHECK_THAT(result.err, Catch::Contains("b/results.json") && Catch::Contains(complaint));
}

TEST_CASE_METHOD(ExperimentFixture,
                 "GNU parallel runs the listed cells from elsewhere, and the report merges them") {
  folder.write("Tom's pages/a.html", "<title>a</title>");
  folder.write("Tom's pages/b.html", "<title>b</title>");
  const ProgramRun listed =
      run({"--urls=Tom's pages", "--limits=1,2", "--repeat=1", "--list-cells", "--out=cells"});
  REQUIRE(split(listed.out, "\n").size() == 2);
  const TemporaryFolder elsewhere;
  const ProgramRun ran = run_program({.argv = {"parallel", "-j2"},
                                      .directory = elsewhere.path(),
                                      .environment = {"HOME=" + elsewhere.path().string()}},
                                     listed.out);
  CAPTURE(ran.err);
  REQUIRE(ran.status == 0);

  const boost::json::value merged = results_of("report", {"cells"});
  CHECK(merged.at("planned_runs") == 2);
  CHECK(median(merged, 0, "renderers") == 1);
  CHECK(median(merged, 1, "renderers") == 2);
}

}  // namespace bulkhead::test
