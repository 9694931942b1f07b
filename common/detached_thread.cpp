#include "common/detached_thread.h"

#include <csignal>
#include <thread>

namespace bulkhead {

void start_detached_thread(std::function<void()> work) {
  std::thread([work = std::move(work)] {
    // Asio's handler for these writes to a pipe, which may have been closed by then.
    sigset_t watched;
    ::sigemptyset(&watched);
    for (const int signal : {SIGCHLD, SIGCONT, SIGHUP, SIGINT, SIGTERM, SIGWINCH}) {
      ::sigaddset(&watched, signal);
    }
    ::pthread_sigmask(SIG_BLOCK, &watched, nullptr);
    work();
  }).detach();
}

}  // namespace bulkhead
