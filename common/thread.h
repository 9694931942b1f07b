// Thread names, and the check that an object stays on its own thread.
#pragma once

#include <string>
#include <string_view>
#include <thread>

#include "common/check.h"

namespace bulkhead {

// Names the calling thread in logs, in traces and in the kernel. A process's first thread keeps the
// program's name in the kernel, so that `ps` stays readable.
void set_thread_name(std::string_view name);
const std::string& thread_name();

// Belongs to the thread that constructs it.
class OwningThread {
 public:
  void check() const { BULKHEAD_CHECK(owner_ == std::this_thread::get_id()); }

 private:
  std::thread::id owner_ = std::this_thread::get_id();
};

}  // namespace bulkhead
