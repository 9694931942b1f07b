// Trace events for `--trace` and DevTools. Any thread. Without a buffer, each call is a load and a branch.
//
// A process appends its events to a buffer in shared memory that the browser owns, so they outlive a
// crash. A span is a begin and an end event, so a task that never finished still shows.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/clock.h"

namespace bulkhead::trace {

// Pages are touched only as events are written. A full buffer drops further events, and says so.
inline constexpr std::size_t kBufferBytes = std::size_t{64} << 20;

// The values are the "ph" letters of Chrome's trace-event format.
enum class Phase : char {
  begin = 'B',
  end = 'E',
  async_begin = 'b',
  async_end = 'e',
  flow_start = 's',
  flow_finish = 'f',
  thread_name = 'M',
};

struct Event {
  Phase phase;
  TimePoint time;
  int tid;
  std::uint64_t id;  // Pairs async and flow events.
  std::string category;
  std::string name;
  std::string detail;
};

struct Recording {
  std::vector<Event> events;
  bool overflowed = false;
};

// Starts writing to `buffer`, which is zeroed and outlives every thread. Call it before a second thread
// starts.
void start(std::span<std::byte> buffer);

// The events in a buffer. Its writer may be hostile or still running.
Recording read(std::span<const std::byte> buffer);

// For the owner of a buffer. While it is paused, its writers add only the names of their threads.
void set_paused(std::span<std::byte> buffer, bool paused);

// Drops the events of a paused buffer, and frees their pages.
void clear(std::span<std::byte> buffer);

namespace detail {

// A buffer is this, and then records.
struct BufferHeader {
  std::atomic<std::uint64_t> claimed_bytes;
  std::atomic<std::uint64_t> is_paused;
};

inline BufferHeader& header_of(std::span<std::byte> buffer) {
  return *reinterpret_cast<BufferHeader*>(buffer.data());
}

extern std::span<std::byte> buffer;
void append(Phase phase, std::uint64_t id, std::string_view category, std::string_view name,
            std::string_view detail);

}  // namespace detail

inline bool enabled() {
  return !detail::buffer.empty() &&
         detail::header_of(detail::buffer).is_paused.load(std::memory_order_relaxed) == 0;
}

inline void record(Phase phase, std::uint64_t id, std::string_view category, std::string_view name,
                   std::string_view detail = {}) {
  if (enabled()) [[unlikely]] {
    detail::append(phase, id, category, name, detail);
  }
}

inline void name_thread(std::string_view name) {
  if (!detail::buffer.empty()) detail::append(Phase::thread_name, 0, {}, name, {});
}

// A span on the calling thread, for as long as it lives.
class Span {
 public:
  Span(std::string_view category, std::string_view name, std::string_view detail = {}) {
    record(Phase::begin, 0, category, name, detail);
  }
  Span(const Span&) = delete;
  Span& operator=(const Span&) = delete;
  ~Span() { record(Phase::end, 0, {}, {}); }
};

}  // namespace bulkhead::trace
