// A thread that nothing waits for, and so one that may still run while the process is ending.
#pragma once

#include <functional>

namespace bulkhead {

// Throws std::system_error if there is no room for a thread.
void start_detached_thread(std::function<void()> work);

}  // namespace bulkhead
