#include "common/subprocess.h"

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <thread>

#include "common/file.h"
#include "common/pipe.h"
#include "common/process_stats.h"
#include "tests/support/must.h"
#include "tests/support/programs.h"
#include "tests/support/runner/catch.h"
#include "tests/support/waiting.h"

namespace bulkhead::test {
namespace {

Subprocess start_sleeper() {
  return must(Subprocess::start({.argv = {"sleep", "600"}}));
}

// For the calling thread and its children.
bool pretend_close_range_is_missing() {
  std::array<sock_filter, 4> steps{{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                                    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_close_range, 0, 1),
                                    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
                                    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)}};
  const sock_fprog filter{steps.size(), steps.data()};
  return ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

}  // namespace

TEST_CASE("a child's end is reported with its status or its signal") {
  CHECK(must(Subprocess::start({.argv = {"sh", "-c", "exit 7"}})).wait().describe() ==
        "exited with status 7");

  Subprocess sleeper = start_sleeper();
  CHECK_FALSE(sleeper.wait_for(Duration::zero()));
  sleeper.signal(SIGTERM);
  CHECK(sleeper.wait().describe() == "was killed by SIGTERM");
  CHECK(sleeper.wait().code == 128 + SIGTERM);
}

TEST_CASE("on a kernel without close_range, a child starts and inherits no stray descriptor") {
  const UniqueFd stray(::open("/dev/null", O_RDONLY));
  std::optional<ExitStatus> status;
  std::thread([&] {
    if (!pretend_close_range_is_missing()) return;
    auto child =
        Subprocess::start({.argv = {"test", "!", "-e", fmt::format("/proc/self/fd/{}", stray.get())}});
    if (child) status = child->wait();
  }).join();
  REQUIRE(status);
  CHECK(status->code == 0);
}

TEST_CASE("a child that something else has reaped has simply ended") {
  Subprocess child = must(Subprocess::start({.argv = {"true"}}));
  REQUIRE(::waitpid(child.pid(), nullptr, 0) == child.pid());
  child.signal(SIGTERM);
  CHECK(child.wait().describe() == "ended");
}

TEST_CASE("a program that cannot start is an error, and leaves no child") {
  CHECK(Subprocess::start({.argv = {"/no/such/program"}}).error().message ==
        "cannot start /no/such/program: No such file or directory");
  CHECK(children_of(::getpid()).empty());
}

TEST_CASE("a child gets the descriptors that it is given, even swapped, and no others") {
  const UniqueFd null(::open("/dev/null", O_RDONLY));
  const UniqueFd zero(::open("/dev/zero", O_RDONLY));
  const UniqueFd not_given(::open("/dev/full", O_RDONLY));
  const auto path_of = [](const UniqueFd& fd) { return fmt::format("/proc/self/fd/{}", fd.get()); };
  const ProgramRun run = run_program({.argv = {"readlink", path_of(null), path_of(zero), path_of(not_given)},
                                      .descriptors = {{null.get(), zero.get()}, {zero.get(), null.get()}}});
  CHECK(run.out == "/dev/zero\n/dev/null\n");
}

TEST_CASE("a child starts in the given folder and environment, with no signal ignored") {
  const ProgramRun run = run_program(
      {.argv = {"sh", "-c", "pwd; printenv HOME"}, .directory = "/proc", .environment = {"HOME=/elsewhere"}});
  CHECK(run.out == "/proc\n/elsewhere\n");

  std::signal(SIGPIPE, SIG_IGN);
  CHECK(run_program({.argv = {"sh", "-c", "kill -PIPE $$"}}).status == 128 + SIGPIPE);
}

TEST_CASE("a child does not outlive its owner, or the thread that started it") {
  start_sleeper();
  CHECK(children_of(::getpid()).empty());

  std::optional<Subprocess> orphan;
  std::thread([&] { orphan = start_sleeper(); }).join();
  CHECK(orphan->wait_for(kTestPatience).value().signal == SIGKILL);
}

TEST_CASE("lines are read from a pipe however they were written") {
  Pipe pipe = must(Pipe::create());
  LineReader lines(std::move(pipe.read_end));
  const TimePoint now = SteadyClock().now();
  must(write_all(pipe.write_end.get(), "one\n\ntw"));
  CHECK(must(lines.read_line(now)) == "one");
  CHECK(must(lines.read_line(now)) == "");
  CHECK(lines.read_line(now).error().message == "timed out");

  must(write_all(pipe.write_end.get(), "o\nunfinished"));
  pipe.write_end.reset();
  CHECK(must(lines.read_line(now)) == "two");
  CHECK(must(lines.read_line(now)) == std::nullopt);
}

}  // namespace bulkhead::test
