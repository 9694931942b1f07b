// A child process that runs another program. It belongs to the thread that starts it, and the kernel kills
// the child when that thread ends, however it ends.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/clock.h"
#include "common/result.h"
#include "common/unique_fd.h"

namespace bulkhead {

struct ExitStatus {
  static constexpr int kUnknown = -1;  // The code of a child that something else in our process has reaped.

  int code = 0;    // As a shell reports it: 128 plus the signal, after a signal.
  int signal = 0;  // The signal that ended the process, if one did.

  std::string describe() const;  // "exited with status 1", "was killed by SIGSEGV".
};

struct SubprocessOptions {
  std::vector<std::string> argv;  // A program named without a slash is looked up in PATH.

  // The child's descriptor numbers, each with ours that it is a copy of. Unless they are named here, its
  // standard input is /dev/null, it shares our standard output and error, and all the others are closed.
  std::map<int, int> descriptors;

  std::filesystem::path directory;       // Ours, if empty.
  std::vector<std::string> environment;  // NAME=VALUE entries, added to ours or replacing them.
};

class Subprocess {
 public:
  // Returns once the program is running, with no signal blocked or ignored. The child leads a process group
  // of its own, so Ctrl-C at the terminal reaches only us.
  static Result<Subprocess> start(const SubprocessOptions& options);

  Subprocess(Subprocess&&) = default;
  Subprocess& operator=(Subprocess&& other) noexcept;
  ~Subprocess();  // Kills the child if it still runs, and reaps it.

  pid_t pid() const { return pid_; }
  int pidfd() const { return pidfd_.get(); }  // Readable once the child has ended.

  // Does nothing to a child that has ended.
  void signal(int number);

  ExitStatus wait();
  std::optional<ExitStatus> wait_for(Duration timeout);

 private:
  Subprocess(pid_t pid, UniqueFd pidfd) : pid_(pid), pidfd_(std::move(pidfd)) {}

  pid_t pid_;
  UniqueFd pidfd_;
  std::optional<ExitStatus> exit_status_;
};

// The path of `name` in the running program's own folder, where all of Bulkhead's programs sit.
std::filesystem::path sibling_program(std::string_view name);

}  // namespace bulkhead
