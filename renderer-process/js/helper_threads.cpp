// The threads on which the engine compiles and sweeps in the background. They are ours, not the engine's,
// because the zygote must have none, and because most renderers never need one.

#include <condition_variable>
#include <deque>
#include <mutex>
#include <string>
#include <thread>

#include "common/log.h"
#include "common/thread.h"
#include "renderer-process/js/engine_version.h"
#include "renderer-process/js/runtime_state.h"

namespace bulkhead::js {
namespace {

// The fewest with which the engine still compiles WebAssembly in the background.
constexpr std::size_t kMostHelpers = 2;

struct HelperPool {
  std::mutex mutex;
  std::condition_variable work_arrived;
  std::deque<version::HelperJob> waiting_jobs;
  std::size_t threads = 0;
  std::size_t idle_threads = 0;
  bool may_start_threads = false;
};

// Never destroyed: its threads run until the process exits.
HelperPool& helper_pool() {
  static auto* pool = new HelperPool;
  return *pool;
}

void run_helper(std::size_t number) {
  set_thread_name("js-helper-" + std::to_string(number));
  HelperPool& pool = helper_pool();
  std::unique_lock lock(pool.mutex);
  while (true) {
    pool.work_arrived.wait(lock, [&] { return !pool.waiting_jobs.empty(); });
    const version::HelperJob job = pool.waiting_jobs.front();
    pool.waiting_jobs.pop_front();
    --pool.idle_threads;
    lock.unlock();
    version::run_helper_job(job);
    lock.lock();
    ++pool.idle_threads;
  }
}

// The caller holds the pool's mutex.
void start_helper_if_needed(HelperPool& pool) {
  if (!pool.may_start_threads || pool.waiting_jobs.size() <= pool.idle_threads ||
      pool.threads == kMostHelpers)
    return;
  try {
    std::thread(run_helper, pool.threads + 1).detach();
    ++pool.threads;
    ++pool.idle_threads;
  } catch (const std::system_error& error) {
    log::warn("cannot start a helper thread: {}", error.what());
  }
}

void dispatch_helper_job(version::HelperJob job) {
  HelperPool& pool = helper_pool();
  const std::scoped_lock lock(pool.mutex);
  pool.waiting_jobs.push_back(job);
  start_helper_if_needed(pool);
  pool.work_arrived.notify_one();
}

}  // namespace

void install_helper_threads() {
  JS::SetHelperThreadTaskCallback(dispatch_helper_job, kMostHelpers, kThreadStackBytes);
}

void allow_helper_threads() {
  HelperPool& pool = helper_pool();
  const std::scoped_lock lock(pool.mutex);
  pool.may_start_threads = true;
  start_helper_if_needed(pool);
}

}  // namespace bulkhead::js
