// Figures that a renderer keeps in shared memory, so that the browser can read them without
// waking it, and even while it is stuck. They are the renderer's own claims, good only for display and
// for deciding its own fate.
#pragma once

#include <boost/describe/enum.hpp>

#include <array>
#include <atomic>
#include <cstdint>

namespace bulkhead::msg {

// What a renderer's memory goes to. `buffers` is what script objects hold outside the script heap, such as
// ArrayBuffers and bytecode. `layout` includes display lists and shaped words.
BOOST_DEFINE_ENUM_CLASS(MemoryOwner, script_heap, buffers, dom, style, layout, images, tiles)
inline constexpr std::size_t kMemoryOwners = static_cast<std::size_t>(MemoryOwner::tiles) + 1;

struct RendererStatus {
  // When the running task began, in ticks of the steady clock. Zero between tasks and during a dialog.
  std::atomic<std::int64_t> busy_since;
  std::atomic<std::uint64_t> js_heap_bytes;
  std::atomic<std::uint64_t> long_tasks;
  std::atomic<std::uint32_t> is_rendering;  // The running task is in style, layout or paint, so it will end.

  // By MemoryOwner. They are brought up to date within a few seconds of a task.
  std::array<std::atomic<std::uint64_t>, kMemoryOwners> memory_bytes;

  // The compositor's. A frame is dropped when a sixtieth of a second goes by without one that a scroll or an
  // animation needed.
  std::atomic<std::uint64_t> frames_presented;
  std::atomic<std::uint64_t> frames_dropped;
};

}  // namespace bulkhead::msg
