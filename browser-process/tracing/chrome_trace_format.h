// Chrome's trace-event format, as Perfetto reads it. Any thread.
#pragma once

#include <string>
#include <vector>

#include "common/clock.h"
#include "common/trace.h"

namespace bulkhead {

struct TraceTrack {
  int pid = 0;
  std::string process_name;
  TimePoint zero;  // The time that the trace shows as 0.
  TimePoint end;   // Spans that never finished are closed here.
};

// One process's events, as JSON objects with commas between them.
std::string to_chrome_trace_events(const std::vector<trace::Event>& events, const TraceTrack& track);

}  // namespace bulkhead
