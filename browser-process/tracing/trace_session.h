// What `--trace` records: a buffer for each process, written out at the end as one file. The browser owns
// the buffers, so a renderer's events outlive it. It belongs to the ui thread, and outlives every other.
#pragma once

#include <filesystem>
#include <list>
#include <memory>
#include <optional>
#include <string>

#include "common/clock.h"
#include "common/result.h"
#include "common/unique_fd.h"
#include "ipc/shared_region.h"

namespace bulkhead {

struct TracedProcess {
  ipc::SharedRegion buffer;
  std::string name;
  int pid = 0;  // Zero until the process exists.
  std::optional<TimePoint> ended;
};

class TraceSession {
 public:
  struct NewProcess {
    TracedProcess* record;  // The caller keeps it up to date.
    UniqueFd buffer;        // For the process to map.
  };

  // Starts tracing this process, so call it before a second thread starts. Fails if `file` cannot be written.
  static Result<std::unique_ptr<TraceSession>> start(const std::filesystem::path& file);

  Result<NewProcess> add_process(std::string name);

  // Call it once, after the other processes and threads have ended.
  Status write();

 private:
  TraceSession(std::filesystem::path path, UniqueFd file) : path_(std::move(path)), file_(std::move(file)) {}

  std::filesystem::path path_;
  UniqueFd file_;
  TimePoint started_ = SteadyClock().now();
  std::list<TracedProcess> processes_;
};

}  // namespace bulkhead
