#include "tests/support/programs.h"

#include <fcntl.h>
#include <sys/mman.h>

#include <csignal>
#include <sstream>

#include "common/file.h"
#include "common/pipe.h"
#include "common/text.h"
#include "tests/support/must.h"
#include "tests/support/waiting.h"

namespace bulkhead::test {
namespace {

struct KernelState {
  char state = 'X';  // The letter for a process that is gone.
  pid_t parent = 0;
};

KernelState kernel_state(pid_t pid) {
  KernelState found;
  if (const Result<std::string> line = read_file(fmt::format("/proc/{}/stat", pid))) {
    std::istringstream(line->substr(line->rfind(')') + 1)) >> found.state >> found.parent;
  }
  return found;
}

}  // namespace

std::filesystem::path built_program(std::string_view name) {
  return (sibling_program("..") / name).lexically_normal();
}

CapturedOutput::CapturedOutput() : file_(::memfd_create("captured-output", MFD_CLOEXEC)) {
  // Several processes may write at once.
  BULKHEAD_CHECK(file_ && ::fcntl(fd(), F_SETFL, O_APPEND) == 0);
}

std::string CapturedOutput::text() const {
  return must(read_file(fmt::format("/proc/self/fd/{}", fd())));
}

ProgramRun run_program(SubprocessOptions options, std::string_view input) {
  Pipe in = must(Pipe::create());
  const CapturedOutput out;
  const CapturedOutput err;
  options.descriptors.insert(
      {{STDIN_FILENO, in.read_end.get()}, {STDOUT_FILENO, out.fd()}, {STDERR_FILENO, err.fd()}});
  Subprocess process = must(Subprocess::start(options));
  in.read_end.reset();

  // A program is free to end without reading all of its input.
  std::signal(SIGPIPE, SIG_IGN);
  std::ignore = write_all(in.write_end.get(), input);
  in.write_end.reset();

  const std::optional<ExitStatus> status = process.wait_for(kTestPatience);
  if (!status) {
    return must<ProgramRun>(
        fail("{} did not end. It printed:\n{}{}", options.argv[0], out.text(), err.text()));
  }
  return {status->code, out.text(), err.text()};
}

ProgramRun run_bulkhead(std::vector<std::string> arguments, std::string_view input) {
  arguments.insert(arguments.begin(), built_program("bulkhead"));
  return run_program({.argv = std::move(arguments)}, input);
}

bool is_running(pid_t pid) {
  const char state = kernel_state(pid).state;
  return state != 'X' && state != 'Z';
}

std::vector<pid_t> children_of(pid_t pid) {
  std::vector<pid_t> children;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    const std::string name = entry.path().filename();
    if (!is_ascii_digit(name.front())) continue;
    if (const pid_t other = std::stoi(name); kernel_state(other).parent == pid) children.push_back(other);
  }
  return children;
}

}  // namespace bulkhead::test
