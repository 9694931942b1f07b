// When a thread's garbage is collected. Only this folder includes it.
#pragma once

#include <cstdint>

#include "common/result.h"

namespace bulkhead::js {

// The engine's own heap. The limit on a renderer's whole memory is the sandbox's.
inline constexpr std::uint32_t kHeapLimitBytes = std::uint32_t{1} << 30;

// Reads BULKHEAD_COLLECT_EVERY, for the whole process.
Status read_collector_settings();

// Connects the engine's collector to the current Runtime and its cells.
void install_collector();

// Zero unless collections are forced: see docs/development.md.
extern constinit unsigned forced_collection_interval;
void count_towards_forced_collection();

// Marks a place at which the engine may collect, so that a test run can make it do so. A missing Root or
// trace() then shows at once.
inline void may_collect() {
  if (forced_collection_interval != 0) [[unlikely]] {
    count_towards_forced_collection();
  }
}

}  // namespace bulkhead::js
