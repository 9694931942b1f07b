#include "renderer-process/zygote/fork.h"

#include <linux/sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <filesystem>
#include <thread>

#include "common/sanitizers.h"

namespace bulkhead::zygote {

void wait_for_other_threads() {
  using Folder = std::filesystem::directory_iterator;
  constexpr int kLastingThreads = kHasThreadSanitizer ? 2 : 1;  // The sanitizer has a thread of its own.
  std::error_code error;
  while (std::distance(Folder("/proc/self/task", error), Folder()) > kLastingThreads) {
    std::this_thread::yield();
  }
}

Result<pid_t> fork_sibling() {
  // glibc's fork() takes no flags, so we call clone() and do fork()'s other work ourselves. With a single
  // thread, no lock of glibc's can be held. That leaves the thread id that glibc caches, which the child must
  // update. The kernel knows the address of that cache.
  pid_t* glibc_thread_id = nullptr;
  ::prctl(PR_GET_TID_ADDRESS, &glibc_thread_id);

  const auto pid =
      static_cast<pid_t>(::syscall(SYS_clone, CLONE_PARENT | SIGCHLD, nullptr, nullptr, nullptr, nullptr));
  if (pid < 0 && errno == EAGAIN) return fail("{}: see `ulimit -u`", system_error("fork a renderer").message);
  if (pid < 0) return system_error("fork a renderer");
  if (pid == 0 && glibc_thread_id != nullptr) *glibc_thread_id = ::gettid();
  return pid;
}

void die_with_parent(pid_t parent) {
  if (::prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || ::getppid() != parent) ::_exit(1);
}

}  // namespace bulkhead::zygote
