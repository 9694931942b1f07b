#include "renderer-process/zygote/fork.h"

#include <linux/sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <thread>

#include "common/sanitizers.h"

namespace bulkhead::zygote {

void wait_for_other_threads() {
  using Folder = std::filesystem::directory_iterator;
  constexpr int kLastingThreads = kHasThreadSanitizer ? 2 : 1;  // It keeps one of its own.
  std::error_code error;
  while (std::distance(Folder("/proc/self/task", error), Folder()) > kLastingThreads) {
    std::this_thread::yield();
  }
}

Result<pid_t> fork_sibling() {
  // glibc has no fork with flags, so we do what its fork() does. With one thread its locks need no care,
  // which leaves its copy of the thread's id: the kernel can say where that is.
  pid_t* glibc_thread_id = nullptr;
  ::prctl(PR_GET_TID_ADDRESS, &glibc_thread_id);

  const auto pid =
      static_cast<pid_t>(::syscall(SYS_clone, CLONE_PARENT | SIGCHLD, nullptr, nullptr, nullptr, nullptr));
  if (pid < 0) return system_error("fork a renderer");
  if (pid == 0 && glibc_thread_id != nullptr) *glibc_thread_id = ::gettid();
  return pid;
}

void die_with_parent(pid_t parent) {
  if (::prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || ::getppid() != parent) ::_exit(1);
}

}  // namespace bulkhead::zygote
