// Figures that a renderer's main thread keeps in shared memory, so that the browser can read them without
// waking it, and even while it is stuck. They are the renderer's own claims, good only for display and
// for deciding its own fate.
#pragma once

#include <atomic>
#include <cstdint>

namespace bulkhead::msg {

struct RendererStatus {
  // When the running task began, in ticks of the steady clock. Zero between tasks and during a dialog.
  std::atomic<std::int64_t> busy_since;
  std::atomic<std::uint64_t> js_heap_bytes;
  std::atomic<std::uint64_t> long_tasks;
};

}  // namespace bulkhead::msg
