#include "renderer-process/zygote/thread_room.h"

#include <sys/resource.h>

#include <latch>
#include <system_error>
#include <thread>
#include <vector>

namespace bulkhead::zygote {
namespace {

// The kernel's own default is above this on any machine with 512 MiB.
constexpr rlim_t kPlentyOfThreads = 1500;

// The new renderer's compositor, raster thread and font search, and the same for the page before it, which
// may not have started them yet.
constexpr std::size_t kThreadsToSpare = 6;

}  // namespace

bool are_threads_scarce() {
  rlimit limit{};
  return ::getrlimit(RLIMIT_NPROC, &limit) == 0 && limit.rlim_cur < kPlentyOfThreads;
}

// The limit counts every thread of the user's, so the only way to know is to try.
Status check_room_for_threads() {
  std::latch all_tried(1);
  std::vector<std::jthread> threads;
  threads.reserve(kThreadsToSpare);
  Status room;
  try {
    while (threads.size() < kThreadsToSpare) {
      threads.emplace_back([&all_tried] { all_tried.wait(); });
    }
  } catch (const std::system_error& error) {
    room = fail("there is no room for its threads ({}): see `ulimit -u`", error.code().message());
  }
  all_tried.count_down();
  return room;
}

}  // namespace bulkhead::zygote
