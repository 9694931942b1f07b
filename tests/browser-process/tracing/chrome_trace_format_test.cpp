#include "browser-process/tracing/chrome_trace_format.h"

#include <boost/json/parse.hpp>

#include "tests/support/runner/catch.h"

namespace bulkhead {
namespace {

using trace::Phase;

TimePoint at(int microseconds) {
  return TimePoint(std::chrono::microseconds(microseconds));
}

// Without the first event, which names the process.
boost::json::array convert(const std::vector<trace::Event>& events) {
  const std::string text = to_chrome_trace_events(events, {.pid = 9, .zero = at(100), .end = at(900)});
  boost::json::array converted = boost::json::parse("[" + text + "]").as_array();
  converted.erase(converted.begin());
  return converted;
}

}  // namespace

TEST_CASE("spans that never finished are closed when their process ends") {
  const auto events = convert(
      {{Phase::begin, at(200), 1, 0, "loop", "task"}, {Phase::async_begin, at(300), 1, 5, "net", "request"}});
  REQUIRE(events.size() == 4);
  CHECK(events[0].at("ts") == 100.0);
  CHECK(events[2].at("ph") == "E");
  CHECK(events[2].at("ts") == 800.0);
  CHECK(events[3].at("ph") == "e");
  CHECK(events[3].at("name") == "request");
}

TEST_CASE("an end without a beginning is left out of the trace") {
  CHECK(convert({{Phase::end, at(200), 1}, {Phase::async_end, at(200), 1, 5, "net"}}).empty());
}

TEST_CASE("a flow keeps all 64 bits of its id, and points at the span around it") {
  const auto events = convert({{Phase::flow_finish, at(200), 1, 0xf000000000000001, "ipc", "Query"}});
  CHECK(events.at(0).at("id") == "0xf000000000000001");
  CHECK(events.at(0).at("bp") == "e");
}

}  // namespace bulkhead
