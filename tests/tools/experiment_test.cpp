#include <boost/json/parse.hpp>

#include <algorithm>
#include <csignal>

#include "common/text.h"
#include "tests/support/must.h"
#include "tests/support/programs.h"
#include "tests/support/runner/catch.h"
#include "tests/support/temporary_folder.h"
#include "tests/support/waiting.h"

namespace bulkhead::test {
namespace {

namespace fs = std::filesystem;

class Experiment {
 protected:
  SubprocessOptions command(std::vector<std::string> options) const {
    options.insert(options.begin(), {program_, "process-limit"});
    return {.argv = std::move(options), .directory = folder.path()};
  }

  ProgramRun run(std::vector<std::string> options) const { return run_program(command(std::move(options))); }

  boost::json::value saved_json() const { return boost::json::parse(folder.read("out/results.json")); }

  // For what a sound browser never does. The experiment runs the `bulkhead` that sits beside it.
  void replace_browser_with(std::string_view shell_script) {
    fs::permissions(folder.write("programs/bulkhead", fmt::format("#!/bin/sh\n{}\n", shell_script)),
                    fs::perms::owner_all);
    for (const char* name : {"bulkhead-site-server", "experiment-files"}) {
      fs::create_symlink(built_program(name), folder.path() / "programs" / name);
    }
    program_ = folder.path() / "programs/bulkhead-experiment";
    fs::copy_file(built_program("bulkhead-experiment"), program_);
  }

  TemporaryFolder folder;

 private:
  fs::path program_ = built_program("bulkhead-experiment");
};

std::vector<pid_t> descendants_of(pid_t pid) {
  std::vector<pid_t> found = children_of(pid);
  for (std::size_t at = 0; at < found.size(); ++at) {
    std::ranges::copy(children_of(found[at]), std::back_inserter(found));
  }
  return found;
}

}  // namespace

TEST_CASE_METHOD(Experiment, "the experiment measures real renderers at each limit") {
  const ProgramRun result = run_bulkhead({"experiment", "process-limit", "--tabs=8", "--sites=2",
                                          "--limits=9,1", "--repeat=2", "--out", folder.path() / "out"});
  INFO(result.err);
  REQUIRE(result.status == 0);
  const std::vector<std::string_view> table = split(result.out, "\n");
  REQUIRE(table.size() == 3);
  CHECK_THAT(std::string(table[1]), Catch::Matches(" +1 +2 .* exceeded, as sites never share"));
  CHECK_THAT(std::string(table[2]), Catch::Matches(" +9 +8 .* never bound"));

  const boost::json::value json = saved_json();
  CHECK(json.at("format_version") == 1);
  CHECK(json.at("command").at(3) == "--tabs=8");
  CHECK(json.at("machine").at("cores").as_int64() > 0);
  CHECK(json.at("runs").as_array().size() == 4);
  CHECK(json.at_pointer("/runs/0/load_ms").as_array().size() == 8);
  CHECK(json.at_pointer("/cells/0/pss_mib/least").as_double() > 1);

  const std::string csv = folder.read("out/results.csv");
  CHECK(split(csv, "\n").size() == 5);
  CHECK_THAT(csv, Catch::StartsWith("model,limit,tabs,sites,seed,repeat,status,renderers,pss_mib,") &&
                      Catch::Contains("\nsite-instance,9,8,2,1,2,ok,8,"));
  CHECK_THAT(folder.read("out/report.html"), Catch::Contains("never bound") && !Catch::Contains("{{"));
}

TEST_CASE_METHOD(Experiment, "every site of the workload gets a tab") {
  REQUIRE(run({"--tabs=9", "--sites=8", "--limits=1", "--repeat=1", "--out=out"}).status == 0);
  CHECK(saved_json().at_pointer("/runs/0/renderers") == 8);
}

TEST_CASE_METHOD(Experiment, "a limit that tabs of one site reach is said to have held") {
  CHECK_THAT(run({"--tabs=3", "--sites=1", "--limits=2", "--repeat=1"}).out, Catch::EndsWith("  held\n"));
}

TEST_CASE_METHOD(Experiment, "earlier results are replaced only when that is asked for") {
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

TEST_CASE_METHOD(Experiment,
                 "a bad option of the experiment gets one line and status 2 before anything runs") {
  const std::string option =
      GENERATE("--limits=0", "--limits=2,x", "--tabs=-1", "--tabs=1.5", "--tabs=99999999999", "--sites=25",
               "--repeat=0", "--seed=-1", "--renderer-process-limit=3", "--no-such-option",
               "--log-level=loud", "stray");
  CAPTURE(option);
  const ProgramRun result = run({option});
  CHECK(result.status == 2);
  CHECK(std::ranges::count(result.err, '\n') == 1);
  CHECK_THAT(result.err, Catch::Contains(option.substr(0, option.find('='))));
  CHECK(fs::is_empty(folder.path()));
}

TEST_CASE_METHOD(Experiment, "a run whose browser dies is recorded as failed, with no figures") {
  replace_browser_with("exit 9");
  const ProgramRun result = run({"--limits=2", "--repeat=1", "--out=out"});
  CHECK(result.status == 1);
  CHECK_THAT(result.out, Catch::Contains("1 of 1 runs failed"));
  CHECK_THAT(folder.read("out/results.csv"),
             Catch::EndsWith(",failed,,,,,,\"the browser exited with status 9\"\n"));
  CHECK_FALSE(saved_json().at_pointer("/runs/0").as_object().contains("pss_mib"));
}

TEST_CASE_METHOD(Experiment, "an error's text stays text in the CSV and the report") {
  replace_browser_with(R"(read -r command; printf '%s\n' '{"ok":false,"error":"a,\"b\"</script><b>"}')");
  run({"--limits=2", "--repeat=1", "--out=out"});
  CHECK_THAT(folder.read("out/results.csv"), Catch::Contains(R"(a,""b""</script><b>")"));
  CHECK_THAT(folder.read("out/report.html"),
             Catch::Contains(R"(\u003c/script>\u003cb>)") && !Catch::Contains("<b>"));
}

TEST_CASE_METHOD(Experiment, "errors in the workload's page are counted beside its figures") {
  replace_browser_with(fmt::format(R"(exec '{}' "$@")", built_program("bulkhead").string()));
  fs::remove(folder.path() / "programs/experiment-files");
  fs::copy(built_program("experiment-files"), folder.path() / "programs/experiment-files",
           fs::copy_options::recursive);
  folder.write("programs/experiment-files/page/timetable.js", "throw new Error('broken page')");
  CHECK_THAT(run({"--tabs=2", "--limits=2", "--repeat=1", "--out=out"}).out,
             Catch::Contains("page errors: 2"));
  CHECK_THAT(folder.read("out/report.html"), Catch::Contains("broken page"));
}

TEST_CASE_METHOD(Experiment, "Ctrl-C keeps the runs that have ended and leaves no process") {
  const CapturedOutput progress;
  SubprocessOptions options = command({"--tabs=4", "--limits=4", "--repeat=10000", "--out=out"});
  options.descriptors = {{STDERR_FILENO, progress.fd()}};
  Subprocess experiment = must(Subprocess::start(options));
  REQUIRE(wait_until([&] { return progress.text().find("[1/") != std::string::npos; }));
  std::vector<pid_t> processes;
  // The server, a browser, its zygote and a renderer.
  REQUIRE(wait_until([&] { return (processes = descendants_of(experiment.pid())).size() >= 4; }));

  experiment.signal(SIGINT);
  CHECK(experiment.wait().signal == SIGINT);
  CHECK(wait_until([&] { return std::ranges::none_of(processes, is_running); }));
  CHECK(saved_json().at_pointer("/runs/0/status") == "ok");
}

}  // namespace bulkhead::test
