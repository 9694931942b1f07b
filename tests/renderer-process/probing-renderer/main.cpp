// The real renderer, plus a `probe` namespace through which a page tries what a page that had taken over its
// process would try. Each function returns "allowed", or the name of the error.
//
// With KERNEL_LACKS=landlock or seccomp in its environment, it sees a kernel without that feature.

#include <fcntl.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <cstring>

#include "common/check.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/zygote/zygote.h"

namespace {

std::string outcome(long result) {
  return result >= 0 ? "allowed" : ::strerrorname_np(errno);
}

std::string try_fork() {
  const pid_t child = ::fork();
  if (child == 0) ::_exit(0);
  return outcome(child);
}

std::string try_mapping(int flags) {
  return outcome(
      ::mmap(nullptr, 4096, PROT_READ | PROT_WRITE, flags | MAP_ANONYMOUS, -1, 0) == MAP_FAILED ? -1 : 0);
}

void hide_kernel_feature(std::string_view feature) {
  scmp_filter_ctx filter = ::seccomp_init(SCMP_ACT_ALLOW);
  const scmp_arg_cmp setting_a_filter{0, SCMP_CMP_EQ, PR_SET_SECCOMP, 0};
  const int added =
      feature == "landlock"
          ? ::seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(landlock_create_ruleset), 0)
          : ::seccomp_rule_add(filter, SCMP_ACT_ERRNO(EINVAL), SCMP_SYS(prctl), 1, setting_a_filter);
  BULKHEAD_CHECK(added == 0 && ::seccomp_load(filter) == 0);
  ::seccomp_release(filter);
}

}  // namespace

int main() {
  using namespace bulkhead;
  if (const char* feature = std::getenv("KERNEL_LACKS")) hide_kernel_feature(feature);

  static js::Interface probe{"probe", nullptr};
  js::Binder<js::Cell>(probe, js::kEverywhere)
      .kind(js::Interface::Kind::name_space)
      .static_method("read", [](const std::string& path) { return outcome(::open(path.c_str(), O_RDONLY)); })
      .static_method(
          "write",
          [](const std::string& path) { return outcome(::open(path.c_str(), O_WRONLY | O_CREAT, 0600)); })
      .static_method(
          "truncate",
          [](const std::string& path) { return outcome(::open(path.c_str(), O_RDONLY | O_TRUNC)); })
      .static_method("unlink", [](const std::string& path) { return outcome(::unlink(path.c_str())); })
      .static_method("socket", [] { return outcome(::socket(AF_INET, SOCK_STREAM, 0)); })
      .static_method("exec",
                     [](const std::string& path) { return outcome(::execl(path.c_str(), "probe", nullptr)); })
      .static_method("mapShared", [] { return try_mapping(MAP_SHARED); })
      .static_method("mapStack", [] { return try_mapping(MAP_PRIVATE | MAP_GROWSDOWN); })
      .static_method("share",
                     [](int mebibytes) {
                       return outcome(::ftruncate(::memfd_create("probe", 0), off_t{mebibytes} << 20));
                     })
      .static_method(
          "log",
          [](const std::string& text) { return outcome(::write(STDERR_FILENO, text.data(), text.size())); })
      .static_method("readLog",
                     [] {
                       char byte = 0;
                       return ::read(STDERR_FILENO, &byte, 1) > 0 || ::open("/proc/self/fd/2", O_RDONLY) >= 0;
                     })
      .static_method("fork", try_fork)
      .static_method("signal", [](int pid) { return outcome(::tgkill(pid, pid, 0)); })
      .static_method("signalSelf", [] { return outcome(::tgkill(::getpid(), ::gettid(), 0)); })
      .static_method("trace",
                     [](int pid) { return outcome(::ptrace(PTRACE_PEEKDATA, pid, nullptr, nullptr)); })
      .static_method("terminal", [] {
        winsize size{};
        return outcome(::ioctl(STDERR_FILENO, TIOCGWINSZ, &size));
      });
  zygote::run();
}
