#include "common/subprocess.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "common/numbers.h"
#include "common/pipe.h"

namespace bulkhead {
namespace {

// All that the child needs between fork and exec, where it may not allocate: another thread could have
// held the allocator's lock at the fork.
struct LaunchPlan {
  std::vector<char*> argv;
  std::vector<char*> environment;
  const std::filesystem::path& directory;
  pid_t parent = ::getpid();

  // These copies are numbered above every target, so that putting one in place cannot close another.
  std::map<int, UniqueFd> descriptors;
  UniqueFd failure_report;
};

std::vector<char*> null_terminated(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) {
    pointers.push_back(const_cast<char*>(text.c_str()));
  }
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environment_with(const std::vector<std::string>& changes) {
  std::vector<std::string> entries = changes;
  for (char** ours = environ; *ours != nullptr; ++ours) {
    const std::string_view entry = *ours;
    const std::string_view prefix = entry.substr(0, entry.find('=') + 1);
    const auto replaces = [&](const std::string& change) { return change.starts_with(prefix); };
    if (std::ranges::none_of(changes, replaces)) entries.emplace_back(entry);
  }
  return entries;
}

bool copy_descriptors(std::map<int, int> wanted, int failure_report, LaunchPlan& plan) {
  const UniqueFd nothing(::open("/dev/null", O_RDONLY | O_CLOEXEC));
  wanted.try_emplace(STDIN_FILENO, nothing.get());
  const int first_free = std::max(wanted.rbegin()->first, STDERR_FILENO) + 1;
  for (const auto& [target, source] : wanted) {
    plan.descriptors[target].reset(::fcntl(source, F_DUPFD_CLOEXEC, first_free));
    if (!plan.descriptors[target]) return false;
  }
  plan.failure_report.reset(::fcntl(failure_report, F_DUPFD_CLOEXEC, first_free));
  return static_cast<bool>(plan.failure_report);
}

void reset_signals() {
  for (int number = 1; number < NSIG; ++number) {
    std::signal(number, SIG_DFL);
  }
  sigset_t none;
  ::sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
}

// Before Linux 5.11 they have to be marked one by one. The list is read without allocating.
bool close_other_descriptors_on_exec() {
  if (::close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC) == 0) return true;
  const UniqueFd folder(::open("/proc/self/fd", O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  alignas(dirent64) std::array<char, 4096> entries{};
  while (folder) {
    const ssize_t size = ::getdents64(folder.get(), entries.data(), entries.size());
    if (size <= 0) return size == 0;
    for (ssize_t at = 0; at < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(entries.data() + at);
      const int fd = parse_number<int>(entry->d_name).value_or(0);
      if (fd > STDERR_FILENO) ::fcntl(fd, F_SETFD, FD_CLOEXEC);
      at += entry->d_reclen;
    }
  }
  return false;
}

// Runs in the child, and returns only on failure, with errno set.
void exec_in_child(const LaunchPlan& plan) {
  // The parent may have died before the request took effect.
  if (::prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || ::getppid() != plan.parent) return;
  if (::setpgid(0, 0) != 0) return;
  reset_signals();
  if (!close_other_descriptors_on_exec()) return;
  for (const auto& [target, source] : plan.descriptors) {
    if (::dup2(source.get(), target) < 0) return;
  }
  if (!plan.directory.empty() && ::chdir(plan.directory.c_str()) != 0) return;
  ::execvpe(plan.argv[0], plan.argv.data(), plan.environment.data());
}

pid_t fork_and_exec(const LaunchPlan& plan) {
  // Until it has reset them, the child must not run our signal handlers.
  sigset_t all;
  sigset_t previous;
  ::sigfillset(&all);
  ::pthread_sigmask(SIG_SETMASK, &all, &previous);
  const pid_t pid = ::fork();
  if (pid == 0) {
    exec_in_child(plan);
    const int cause = errno;
    std::ignore = ::write(plan.failure_report.get(), &cause, sizeof cause);
    ::_exit(127);
  }
  ::pthread_sigmask(SIG_SETMASK, &previous, nullptr);
  return pid;
}

Error abandon_child(pid_t pid, Error error) {
  ::kill(pid, SIGKILL);
  TEMP_FAILURE_RETRY(::waitpid(pid, nullptr, 0));
  return error;
}

ExitStatus reap(const UniqueFd& pidfd) {
  siginfo_t end{};
  if (TEMP_FAILURE_RETRY(::waitid(P_PIDFD, pidfd.get(), &end, WEXITED)) != 0)
    return {.code = ExitStatus::kUnknown};
  if (end.si_code == CLD_EXITED) return {.code = end.si_status};
  return {.code = 128 + end.si_status, .signal = end.si_status};
}

}  // namespace

std::string ExitStatus::describe() const {
  if (code == kUnknown) return "ended";
  if (signal == 0) return fmt::format("exited with status {}", code);
  const char* name = ::sigabbrev_np(signal);
  return name ? fmt::format("was killed by SIG{}", name) : fmt::format("was killed by signal {}", signal);
}

Result<Subprocess> Subprocess::start(const SubprocessOptions& options) {
  BULKHEAD_CHECK(!options.argv.empty());
  const std::string action = "start " + options.argv[0];
  // If whoever started us ignored this signal, the kernel would reap the child and keep its status.
  struct sigaction on_child_exit{};
  ::sigaction(SIGCHLD, nullptr, &on_child_exit);
  if (on_child_exit.sa_handler == SIG_IGN) std::signal(SIGCHLD, SIG_DFL);

  // The child writes its errno here if it fails. A successful exec closes the pipe instead.
  Result<Pipe> report = Pipe::create();
  if (!report) return report.error();
  const std::vector<std::string> environment = environment_with(options.environment);
  LaunchPlan plan{null_terminated(options.argv), null_terminated(environment), options.directory};
  if (!copy_descriptors(options.descriptors, report->write_end.get(), plan)) return system_error(action);

  const pid_t pid = fork_and_exec(plan);
  if (pid < 0) return system_error(action);
  plan.failure_report.reset();
  report->write_end.reset();
  if (int cause = 0; TEMP_FAILURE_RETRY(::read(report->read_end.get(), &cause, sizeof cause)) > 0) {
    errno = cause;
    return abandon_child(pid, system_error(action));
  }

  UniqueFd pidfd(static_cast<int>(::syscall(SYS_pidfd_open, pid, 0)));
  if (!pidfd) return abandon_child(pid, system_error(action));
  return Subprocess(pid, std::move(pidfd));
}

Subprocess& Subprocess::operator=(Subprocess&& other) noexcept {
  const Subprocess replaced(std::move(*this));
  pid_ = other.pid_;
  pidfd_ = std::move(other.pidfd_);
  exit_status_ = other.exit_status_;
  return *this;
}

Subprocess::~Subprocess() {
  if (!pidfd_) return;
  signal(SIGKILL);
  wait();
}

void Subprocess::signal(int number) {
  ::syscall(SYS_pidfd_send_signal, pidfd_.get(), number, nullptr, 0);
}

ExitStatus Subprocess::wait() {
  if (!exit_status_) exit_status_ = reap(pidfd_);
  return *exit_status_;
}

std::optional<ExitStatus> Subprocess::wait_for(Duration timeout) {
  if (!wait_until_readable(pidfd_.get(), SteadyClock().now() + timeout)) return std::nullopt;
  return wait();
}

std::filesystem::path sibling_program(std::string_view name) {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path() / name;
}

}  // namespace bulkhead
