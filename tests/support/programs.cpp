#include "tests/support/programs.h"

#include <fcntl.h>
#include <sys/mman.h>

#include <csignal>

#include "common/file.h"
#include "common/pipe.h"
#include "tests/support/must.h"
#include "tests/support/waiting.h"

namespace bulkhead::test {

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

}  // namespace bulkhead::test
