#include <boost/json/parse.hpp>
#include <sys/stat.h>

#include <csignal>

#include "common/file.h"
#include "common/process_stats.h"
#include "common/text.h"
#include "tests/support/test_shell.h"
#include "tests/support/test_site.h"
#include "tests/support/tmux.h"
#include "tools/shell-client/control_client.h"

namespace bulkhead::test {
namespace {

// Browsers and task managers that this test starts see each other, and no other.
class TopFixture {
 protected:
  TopFixture() { ::setenv("XDG_RUNTIME_DIR", runtime.path().c_str(), 1); }
  ~TopFixture() { ::unsetenv("XDG_RUNTIME_DIR"); }

  static std::string top_command(std::string_view environment = "") {
    return fmt::format("env LC_ALL=C.UTF-8 {} '{}' top", environment, built_program("bulkhead").string());
  }

  std::filesystem::path socket_of(TestShell& browser) const {
    return runtime.path() / fmt::format("bulkhead/{}.sock", browser.process().pid());
  }

  const TemporaryFolder runtime;
};

// The words of a process's row: pid, state, PSS, private, JS, CPU and so on. Empty if there is none.
std::vector<std::string> row_on_screen(const std::string& screen, int pid) {
  for (const std::string_view line : split(screen, "\n")) {
    const std::vector<std::string_view> words = split(line);
    if (words.size() > 5 && words[0] == std::to_string(pid)) return {words.begin(), words.end()};
  }
  return {};
}

double kernel_mib(int pid, const std::string& field) {
  const std::string rollup = must(read_file(fmt::format("/proc/{}/smaps_rollup", pid)));
  return std::stod(rollup.substr(rollup.find("\n" + field + ":") + field.size() + 2)) / 1024;
}

double kernel_cpu_ms(int pid) {
  clockid_t clock{};
  timespec used{};
  REQUIRE(::clock_getcpuclockid(pid, &clock) == 0);
  REQUIRE(::clock_gettime(clock, &used) == 0);
  return static_cast<double>(used.tv_sec) * 1e3 + static_cast<double>(used.tv_nsec) / 1e6;
}

}  // namespace

TEST_CASE_METHOD(TopFixture,
                 "the control socket is private, speaks the shell's protocol, and goes with its browser") {
  TestShell browser;
  browser.ok("open about:blank");
  struct stat status{};
  REQUIRE(::stat(socket_of(browser).c_str(), &status) == 0);
  CHECK((status.st_mode & 0777) == 0600);
  REQUIRE(::stat(socket_of(browser).parent_path().c_str(), &status) == 0);
  CHECK((status.st_mode & 0777) == 0700);

  must(must(ControlClient::connect(browser.process().pid()))
           .send("ps"));  // This client leaves without its answer.
  ControlClient client = must(ControlClient::connect(browser.process().pid()));
  must(client.send("eval 1 6 * 7\r\n\nnonsense\nquit"));
  CHECK(must(client.read_reply(kTestPatience)) == R"({"ok":true,"value":42})");
  CHECK_THAT(must(client.read_reply(kTestPatience)), Catch::Contains("unknown command"));
  CHECK(must(client.read_reply(kTestPatience)) == R"({"ok":true})");
  CHECK(browser.process().wait().code == 0);
  CHECK_FALSE(std::filesystem::exists(socket_of(browser)));
}

TEST_CASE_METHOD(TopFixture,
                 "top finds the one browser, asks which of several, and clears away a killed one's socket") {
  CHECK_THAT(run_bulkhead({"top", "--once"}).err, Catch::Contains("no browser is running"));
  TestShell first;
  TestShell second;
  first.ok("tabs");
  second.ok("tabs");
  const ProgramRun several = run_bulkhead({"top", "--once"});
  CHECK(several.status == 1);
  CHECK_THAT(several.err,
             Catch::Contains("--pid") && Catch::Contains(std::to_string(second.process().pid())));
  CHECK_THAT(run_bulkhead({"top", fmt::format("--pid={}", second.process().pid())}).out,
             Catch::Contains("zygote"));

  second.process().signal(SIGKILL);
  second.process().wait();
  const boost::json::value listing = boost::json::parse(run_bulkhead({"top", "--once", "--json"}).out);
  CHECK(listing.at_pointer("/processes/0/pid") == first.process().pid());
  CHECK_FALSE(std::filesystem::exists(socket_of(second)));
  CHECK(run_bulkhead({"top", "--pid=x"}).status == 2);
}

TEST_CASE_METHOD(TopFixture, "a socket's folder that others can enter is passed over, and none needs HOME") {
  const TemporaryFolder temporary;
  std::filesystem::create_directory(runtime.path() / "bulkhead");
  std::filesystem::permissions(runtime.path() / "bulkhead", std::filesystem::perms::all);
  const std::string runtime_setting =
      GENERATE(false, true) ? "XDG_RUNTIME_DIR=" + runtime.path().string() : "A=B";
  const std::vector<std::string> bare{"env", "-i", "TMPDIR=" + temporary.path().string(), runtime_setting,
                                      built_program("bulkhead")};
  const Pipe input = must(Pipe::create());
  std::vector<std::string> shell = bare;
  shell.emplace_back("--headless");
  const Subprocess browser =
      must(Subprocess::start({.argv = shell, .descriptors = {{STDIN_FILENO, input.read_end.get()}}}));
  CHECK(wait_until([&] {
    std::vector<std::string> top = bare;
    top.emplace_back("top");
    return !row_on_screen(run_program({.argv = top}).out, browser.pid()).empty();
  }));
  CHECK(std::filesystem::is_empty(runtime.path() / "bulkhead"));
}

TEST_CASE_METHOD(TopFixture, "top shows the kernel's figures for a hung renderer, and can end it") {
  const TestSite site(
      {{"index.html",
        "<title>Heavy</title><script>window.kept = new Uint8Array(64 << 20).fill(1)</script>"}});
  TestShell browser({"--hang-timeout=500ms", "--renderer-process-limit=7"});
  const int pid = integer_of(browser.ok("open " + site.url("heavy.localhost", "/")), "pid");
  browser.ok("eval 1 setTimeout(() => { for (;;); })");

  const Tmux terminal(top_command(), 130, 24);
  terminal.expect_screen([&](const std::string& screen) {
    const std::vector<std::string> row = row_on_screen(screen, pid);
    // Both move as other processes map and unmap the same libraries, so they are compared until they agree.
    return !row.empty() && row[1] == "hung" && std::stod(row[5]) > 1 &&
           std::abs(std::stod(row[2]) - kernel_mib(pid, "Pss")) < 1 &&
           std::abs(std::stod(row[3]) - kernel_mib(pid, "Private_Dirty") - kernel_mib(pid, "Private_Clean")) <
               1;
  });
  CHECK(std::stod(row_on_screen(terminal.expect("Limit 7"), pid).at(2)) > 64);

  const double cpu_before = kernel_cpu_ms(pid);
  const boost::json::value listing = boost::json::parse(run_bulkhead({"top", "--once", "--json"}).out);
  const double cpu_ms = listing.at("processes").as_array().back().at("cpu_ms").to_number<double>();
  CHECK(cpu_ms >= cpu_before - 1);
  CHECK(cpu_ms <= kernel_cpu_ms(pid));

  terminal.press("End");
  terminal.expect("Why here: new process, under the limit");
  terminal.type("k");
  terminal.expect(fmt::format("End process {}?", pid));
  terminal.type("y");
  terminal.expect_no("Heavy");
  CHECK_FALSE(is_process_running(pid));
  terminal.type("q");
  terminal.expect("status 0");
}

TEST_CASE_METHOD(TopFixture, "top copes with a hostile title, a resize, and a browser that goes away") {
  TestShell browser;
  browser.ok("open about:blank");
  browser.ok(R"(eval 1 document.title = "\x1b]2;taken\x07 é")");
  const Tmux terminal(top_command(), 130, 24);
  terminal.expect("\\x1b]2;taken\\x07 é");
  CHECK_THAT(terminal.tmux({"display-message", "-p", "#{pane_title}"}).out, !Catch::Contains("taken"));

  terminal.tmux({"resize-window", "-x", "36", "-y", "8"});
  terminal.expect("    PID     PSS TASK");
  terminal.tmux({"resize-window", "-x", "120", "-y", "30"});
  terminal.expect("IPC/s");
  terminal.type("?");
  terminal.expect("Any key goes back");

  browser.process().signal(SIGKILL);
  terminal.expect("has gone\nstatus 1");
}

TEST_CASE_METHOD(TopFixture, "top has colours unless NO_COLOR is set") {
  const bool wants_colour = GENERATE(true, false);
  TestShell browser;
  browser.ok("tabs");
  const Tmux terminal(top_command(wants_colour ? "NO_COLOR=" : "NO_COLOR=1"), 80, 24);
  terminal.expect("zygote");
  const std::string styled = terminal.tmux({"capture-pane", "-p", "-e"}).out;
  CHECK_THAT(styled, Catch::Contains("\x1b["));
  CHECK((styled.find("[36m") != std::string::npos) == wants_colour);  // Cyan.
  terminal.press("C-c");
  terminal.expect("status 0");
}

}  // namespace bulkhead::test
