// What `--trace` and DevTools clients record: a buffer for each process, read out as one trace. The browser
// owns the buffers, so a renderer's events outlive it. It belongs to the ui thread, and outlives every other.
#pragma once

#include <filesystem>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/clock.h"
#include "common/result.h"
#include "common/trace.h"
#include "common/unique_fd.h"
#include "ipc/shared_region.h"

namespace bulkhead {

struct TracedProcess {
  ipc::SharedRegion buffer;
  std::string name;
  int pid = 0;  // Zero until the process exists.
  std::optional<TimePoint> ended;
  std::vector<trace::Event> thread_names;  // Those from before the buffer was last cleared.
  bool is_abandoned = false;               // Nobody keeps the record up to date any more.
};

class TraceSession {
 public:
  struct NewProcess {
    TracedProcess* record;  // The caller keeps it up to date.
    UniqueFd buffer;        // For the process to map.
  };

  struct Recorded {
    std::string events;  // A JSON array.
    bool is_cut_short = false;
  };

  // Starts tracing this process, so call it before a second thread starts. Fails if `file` cannot be written.
  // With no file, nothing is recorded until start_recording().
  static Result<std::unique_ptr<TraceSession>> start(const std::optional<std::filesystem::path>& file);

  Result<NewProcess> add_process(std::string name);

  // Fails if it is recording already.
  Status start_recording();
  Recorded stop_recording();

  // Writes the file, if there is one. Call it once, after the other processes and threads have ended.
  Status write();

 private:
  TraceSession() = default;

  // Puts the elements of the JSON array. False if a buffer had filled.
  bool put_events(const std::function<void(std::string_view)>& put) const;

  std::filesystem::path path_;
  UniqueFd file_;
  std::optional<TimePoint> started_;  // While it is recording.
  std::list<TracedProcess> processes_;
};

}  // namespace bulkhead
