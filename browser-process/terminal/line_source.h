// Where the shell's lines come from: a person at a prompt, or a pipe.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "common/result.h"

namespace bulkhead {

// Far beyond any script that is typed or generated, and small enough to fit in a message.
inline constexpr std::size_t kLongestLine = std::size_t{16} << 20;

// None at the end of the input. An error is about one line, and more may follow it.
using InputLine = std::optional<Result<std::string>>;

class LineSource {
 public:
  virtual ~LineSource() = default;

  // Blocks until there is a line, or until `stop_fd` is readable.
  virtual InputLine read_line(int stop_fd) = 0;
};

// Standard input as it is, with no prompt and no editing.
class PlainLineSource final : public LineSource {
 public:
  InputLine read_line(int stop_fd) override;

 private:
  bool read_more(int stop_fd);

  std::string unread_;
};

}  // namespace bulkhead
