#include <fcntl.h>

#include <csignal>

#include "common/file.h"
#include "common/pipe.h"
#include "common/process_stats.h"
#include "common/text.h"
#include "tests/whole-browser/test_browser.h"

namespace bulkhead::test {
namespace {

ProgramRun run_in(const TemporaryFolder& folder, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {built_program("bulkhead"), "run"});
  return run_program({.argv = std::move(arguments), .directory = folder.path()});
}

ProgramRun run_page(const std::string& script, std::vector<std::string> options = {}) {
  options.emplace_back("page.html");
  return run_in(TemporaryFolder({{"page.html", "<!doctype html><body><script>" + script + "</script>"}}),
                options);
}

// `run` on a script, with a pipe for its standard output that only the test reads.
struct PipedRun {
  explicit PipedRun(const std::string& script)
      : process(
            must(Subprocess::start({.argv = {built_program("bulkhead"), "run", folder.write("x.js", script)},
                                    .descriptors = {{STDOUT_FILENO, output.write_end.get()}}}))) {
    output.write_end.reset();
  }

  // For a script that prints without end. All the threads sleep at once only if the browser has stopped
  // reading from the renderer. Two equal looks show that they did: each counts how often a thread has gone to
  // sleep.
  bool page_is_held_back() const {
    if (!wait_until_readable(output.read_end.get(), SteadyClock().now())) return false;
    const std::optional<std::string> first = sleeping_threads();
    return first && first == sleeping_threads();
  }

  // None if any thread is awake.
  std::optional<std::string> sleeping_threads() const {
    std::string counts;
    for (const int pid : process_tree(process.pid())) {
      for (const ThreadUsage& thread : threads_of(pid)) {
        const Result<std::string> status = read_file(fmt::format("/proc/{}/status", thread.tid));
        if (!status || status->find("State:\tS") == std::string::npos) return std::nullopt;
        counts += status->substr(status->find("voluntary_ctxt_switches"));
      }
    }
    return counts;
  }

  TemporaryFolder folder;
  Pipe output = must(Pipe::create());
  Subprocess process;
};

}  // namespace

TEST_CASE("run prints logs on standard output and nothing else, and waits until the page is idle") {
  const ProgramRun run = run_page(
      "console.log('a'); console.warn('w'); console.info('\\x1b[1mb'); console.error('e');"
      "setTimeout(() => console.debug(confirm('Sure?'), prompt('Name?', 'Ada')), 30); missing()");
  CHECK(run.status == 0);
  CHECK(run.out == "a\n\x1b[1mb\ntrue Ada\n");
  CHECK_THAT(run.err, Contains("w\ne\n") && Contains("ReferenceError") && Contains("confirm: Sure?"));
}

TEST_CASE("run can stop at the load event, at a line or at a condition") {
  const std::string ticking = "n = 0; setInterval(() => { console.log(++n); console.log('after'); }, 5)";
  CHECK(run_page(ticking, {"--wait-until=load"}).status == 0);
  CHECK(run_page(ticking, {"--until-console=2"}).out == "1\nafter\n2\n");
  const ProgramRun checked = run_page(ticking, {"--check=n >= 3"});
  CHECK(checked.status == 0);
  CHECK_THAT(checked.out, Contains("3\n"));
}

TEST_CASE("a time-out lists what is pending by source line, and still dumps the DOM") {
  const ProgramRun run = run_page("\n\nsetInterval(() => {}, 50)", {"--timeout=2s", "--dump-dom"});
  CHECK(run.status == 3);
  CHECK_THAT(run.err, Contains("timed out after 2s") && Contains("page.html:3"));
  CHECK_THAT(run.out, Catch::StartsWith("<!DOCTYPE html>\n<html>"));
}

TEST_CASE("a time-out says so when the main thread is busy") {
  const ProgramRun run = run_page("for (;;);", {"--timeout=1s"});
  CHECK(run.status == 3);
  CHECK_THAT(run.err, Contains("main thread is busy"));
}

TEST_CASE("only --strict turns a page's errors into a failure") {
  const TestSite site({{"throws.html", "<script>throw 1</script>"},
                       {"rejects.html", "<script>Promise.reject(1)</script>"},
                       {"no-script.html", "<script src=missing.js></script>"},
                       {"fine.html", ""}});
  for (const char* path : {"/throws.html", "/rejects.html", "/no-script.html", "/fine.html?status=404"}) {
    CAPTURE(path);
    CHECK(run_bulkhead({"run", site.url("localhost", path)}).status == 0);
    CHECK(run_bulkhead({"run", "--strict", site.url("localhost", path)}).status == 1);
  }
  CHECK(run_bulkhead({"run", "--strict", site.url("localhost", "/fine.html")}).status == 0);
}

TEST_CASE("a script file runs, and fails if it throws") {
  const TemporaryFolder folder({{"fine.js", "console.log(1)"},
                                {"module.mjs", "console.log(await 2)"},
                                {"throws.cjs", "setTimeout(() => { throw Error('late'); })"}});
  CHECK(run_in(folder, {"fine.js"}).out == "1\n");
  CHECK(run_in(folder, {"fine.js", "--loop=node"}).out == "1\n");
  CHECK(run_in(folder, {"module.mjs"}).out == "2\n");
  const ProgramRun thrown = run_in(folder, {"throws.cjs"});
  CHECK(thrown.status == 1);
  CHECK_THAT(thrown.err, Contains("late"));
}

TEST_CASE("run with --root serves a folder, and finds the target from there or from here") {
  const TemporaryFolder folder({{"site/a b.html", "<script type=module src=/main.mjs></script>"},
                                {"site/main.mjs", "console.log(location.protocol, location.search)"},
                                {"outside.html", ""}});
  CHECK(run_in(folder, {"--root=site", "a b.html?x"}).out == "http: ?x\n");
  CHECK(run_in(folder, {"--root=site/", "site/a b.html?y"}).out == "http: ?y\n");
  CHECK(run_in(folder, {"--root=site", "../outside.html"}).status == 1);
}

TEST_CASE("run follows a page's own navigation, after the task that asked has ended") {
  const TestSite site({{"one.html",
                        "<script>location.href = 'http://b.localhost:{{port}}/two.html';"
                        "for (const end = Date.now() + 50; Date.now() < end;); console.log('one')</script>"},
                       {"two.html", "<script>setTimeout(() => console.log('two'))</script>"}});
  CHECK(run_bulkhead({"run", site.url("a.localhost", "/one.html")}).out == "one\ntwo\n");
}

TEST_CASE("run with --explain narrates on standard error and leaves standard output alone") {
  const ProgramRun run = run_page(
      "setTimeout(() => console.log('second'));\nqueueMicrotask(() => console.log('first'))", {"--explain"});
  CHECK(run.out == "first\nsecond\n");
  CHECK_THAT(run.err, Contains("page.html:1") && Contains("page.html:2") && Contains("second"));
}

TEST_CASE("bad input to run gets one line and its exit status") {
  const RefusingPort refusing;
  const TemporaryFolder folder({{"page.html", ""}});
  const std::vector<std::tuple<std::vector<std::string>, int, std::string>> cases{
      {{"missing.html"}, 1, "No such file"},
      {{refusing.url()}, 1, "refused"},
      {{"--root=.", "missing.html"}, 1, "no such file"},
      {{"page.html", "--check=("}, 1, "SyntaxError"},
      {{"http://["}, 2, "invalid URL"},
      {{"page.html", "--frobnicate"}, 2, "--frobnicate"},
      {{"page.html", "--root=nowhere"}, 2, "not a folder"},
      {{"page.html", "--loop=node"}, 2, "script files"},
      {{"page.html", "--trace=nowhere/trace.json"}, 2, "nowhere/trace.json"},
      {{"page.html", "--extra-ca-certificate=nowhere.pem"}, 2, "nowhere.pem"},
  };
  for (const auto& [arguments, status, cause] : cases) {
    const ProgramRun run = run_in(folder, arguments);
    CAPTURE(arguments);
    CHECK(run.status == status);
    CHECK(run.out.empty());
    CHECK(split(run.err, "\n").size() == 1);
    CHECK_THAT(run.err, Contains(cause));
  }
}

TEST_CASE("a reader that stalls holds the page back and loses no line") {
  constexpr int kLines = 20'000;
  PipedRun run(fmt::format("for (let i = 0; i < {}; i++) console.log(String(i).padEnd(99))", kLines));
  REQUIRE(wait_until([&] { return run.page_is_held_back(); }));
  LineReader reader(std::move(run.output.read_end));
  int count = 0;
  while (const auto line = must(reader.read_line(SteadyClock().now() + kTestPatience))) {
    if (trim(*line) == std::to_string(count)) ++count;
  }
  CHECK(count == kLines);
  CHECK(run.process.wait().code == 0);
}

TEST_CASE("an endless flood stops at a stalled reader, and ends when it goes or on a signal") {
  PipedRun run("for (;;) console.log('flood')");
  REQUIRE(wait_until([&] { return run.page_is_held_back(); }));
  const int signal = GENERATE(SIGTERM, SIGPIPE);
  if (signal == SIGPIPE) {
    run.output.read_end.reset();
  } else {
    run.process.signal(signal);
  }
  CHECK(run.process.wait().code == 128 + signal);
}

TEST_CASE("output that cannot be written is a failure") {
  const UniqueFd full(::open("/dev/full", O_WRONLY | O_CLOEXEC));
  const CapturedOutput log;
  Subprocess run = must(Subprocess::start(
      {.argv = {built_program("bulkhead"), "run", "data:text/html,<script>console.log(1)</script>"},
       .descriptors = {{STDOUT_FILENO, full.get()}, {STDERR_FILENO, log.fd()}}}));
  CHECK(run.wait().code == 1);
  CHECK_THAT(log.text(), Contains("No space left"));
}

}  // namespace bulkhead::test
