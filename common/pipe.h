// Pipes, for talking to a child process. These calls block; an object belongs to one thread at a time.
#pragma once

#include <optional>
#include <string>

#include "common/clock.h"
#include "common/result.h"
#include "common/unique_fd.h"

namespace bulkhead {

struct Pipe {
  static Result<Pipe> create();

  UniqueFd read_end;
  UniqueFd write_end;
};

// False if `fd` has neither data nor its end to report by the deadline.
bool wait_until_readable(int fd, TimePoint deadline);

class LineReader {
 public:
  explicit LineReader(UniqueFd source, char line_end = '\n')
      : source_(std::move(source)), line_end_(line_end) {}

  // The next line, without its end, or none once the writer has gone. A last line that the writer
  // never finished is dropped. Reaching the deadline is an error.
  Result<std::optional<std::string>> read_line(TimePoint deadline);

 private:
  UniqueFd source_;
  char line_end_;
  std::string unread_;
};

}  // namespace bulkhead
