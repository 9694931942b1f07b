#include "common/trace.h"

#include <algorithm>
#include <map>
#include <random>
#include <thread>

#include "tests/support/runner/catch.h"

namespace bulkhead::trace {
namespace {

// Tracing is on while this lives.
class Tracing {
 public:
  explicit Tracing(std::size_t size = 1 << 20) : buffer_(size) { start(buffer_); }
  Tracing(const Tracing&) = delete;
  ~Tracing() { start({}); }

  std::span<std::byte> buffer() { return buffer_; }

  // Less the first event, which names the thread.
  std::vector<Event> events() const {
    std::vector<Event> events = read(buffer_).events;
    REQUIRE(events.at(0).phase == Phase::thread_name);
    events.erase(events.begin());
    return events;
  }

 private:
  std::vector<std::byte> buffer_;
};

}  // namespace

TEST_CASE("a span shows while it is still open, and ends with its scope") {
  const Tracing tracing;
  const TimePoint before = SteadyClock().now();
  {
    const Span span("loop", "task", "page.js:3");
    REQUIRE(tracing.events().size() == 1);
  }
  const std::vector<Event> events = tracing.events();
  REQUIRE(events.size() == 2);
  CHECK(events[0].phase == Phase::begin);
  CHECK(events[0].category == "loop");
  CHECK(events[0].name == "task");
  CHECK(events[0].detail == "page.js:3");
  CHECK(events[1].phase == Phase::end);
  CHECK(before <= events[0].time);
  CHECK(events[0].time <= events[1].time);
}

TEST_CASE("a long text is cut without harm to the next trace event") {
  const Tracing tracing;
  record(Phase::async_begin, 7, "net", "request", std::string(1000, 'x'));
  record(Phase::async_end, 7, "net", "request");
  const std::vector<Event> events = tracing.events();
  REQUIRE(events.size() == 2);
  CHECK(events[0].detail == std::string(255, 'x'));
  CHECK(events[1].id == 7);
}

TEST_CASE("a full trace buffer keeps its first events and says that it overflowed") {
  Tracing tracing(GENERATE(range(200, 240)));
  CHECK_FALSE(read(tracing.buffer()).overflowed);
  for (std::uint64_t id = 0; id < 20; ++id) {
    record(Phase::flow_start, id, "ipc", "Query");
  }
  CHECK(read(tracing.buffer()).overflowed);
  const std::vector<Event> events = tracing.events();
  REQUIRE(events.size() >= 4);
  CHECK(events.back().id == events.size() - 1);
  CHECK(events.back().name == "Query");
}

TEST_CASE("threads that trace at once lose no event") {
  const Tracing tracing;
  constexpr std::uint64_t kEvents = 5000;
  const auto write_events = [] {
    for (std::uint64_t id = 0; id < kEvents; ++id) {
      record(Phase::flow_start, id, "ipc", "Query");
    }
  };
  std::jthread other(write_events);
  write_events();
  other.join();

  std::map<int, std::uint64_t> next_id_by_thread;
  for (const Event& event : tracing.events()) {
    REQUIRE(event.id == next_id_by_thread[event.tid]++);
  }
  REQUIRE(next_id_by_thread.size() == 2);
  CHECK(next_id_by_thread.begin()->second == kEvents);
  CHECK(next_id_by_thread.rbegin()->second == kEvents);
}

TEST_CASE("a trace that is read while it is written has only whole events") {
  const Tracing tracing;
  constexpr std::size_t kEvents = 2000;
  const std::string detail(255, 'x');
  const std::jthread writer([&] {
    for (std::size_t id = 0; id < kEvents; ++id) {
      record(Phase::async_begin, id, "net", "request", detail);
    }
  });
  for (std::vector<Event> events; events.size() < kEvents;) {
    events = tracing.events();
    REQUIRE(std::ranges::all_of(events, [&](const Event& event) { return event.detail == detail; }));
  }
}

TEST_CASE("a damaged trace buffer never yields more text than it holds") {
  std::mt19937 random(GENERATE(range(0U, 100U)));
  Tracing tracing(600);
  for (int i = 0; i < 20; ++i) {
    record(Phase::begin, 0, "loop", "task");
  }
  for (int i = 0; i < 30; ++i) {
    tracing.buffer()[random() % tracing.buffer().size()] = static_cast<std::byte>(random());
  }
  std::size_t text_size = 0;
  for (const Event& event : read(tracing.buffer()).events) {
    text_size += event.category.size() + event.name.size() + event.detail.size();
  }
  CHECK(text_size < tracing.buffer().size());
}

}  // namespace bulkhead::trace
