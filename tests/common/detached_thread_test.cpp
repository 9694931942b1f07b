#include "common/detached_thread.h"

#include <csignal>
#include <future>
#include <memory>

#include "tests/support/runner/catch.h"

namespace bulkhead {

TEST_CASE("a detached thread leaves the browser's signals to the others") {
  const auto blocked = std::make_shared<std::promise<sigset_t>>();
  std::future<sigset_t> answer = blocked->get_future();
  start_detached_thread([blocked] {
    sigset_t mask;
    ::pthread_sigmask(SIG_BLOCK, nullptr, &mask);
    blocked->set_value(mask);
  });
  const sigset_t mask = answer.get();
  CHECK(::sigismember(&mask, SIGCHLD) == 1);
  CHECK(::sigismember(&mask, SIGTERM) == 1);
  CHECK(::sigismember(&mask, SIGSEGV) == 0);
}

}  // namespace bulkhead
