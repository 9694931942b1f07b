#include "common/pipe.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <limits>

namespace bulkhead {
namespace {

int poll_timeout_for(TimePoint deadline) {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - SteadyClock().now());
  return static_cast<int>(std::clamp<std::int64_t>(left.count(), 0, std::numeric_limits<int>::max()));
}

}  // namespace

Result<Pipe> Pipe::create() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) return system_error("make a pipe");
  return Pipe{UniqueFd(ends[0]), UniqueFd(ends[1])};
}

bool wait_until_readable(int fd, TimePoint deadline) {
  pollfd watched{.fd = fd, .events = POLLIN};
  return TEMP_FAILURE_RETRY(::poll(&watched, 1, poll_timeout_for(deadline))) > 0;
}

Result<std::optional<std::string>> LineReader::read_line(TimePoint deadline) {
  std::size_t line_end = unread_.find(line_end_);
  while (line_end == std::string::npos) {
    if (!wait_until_readable(source_.get(), deadline)) return fail("timed out");
    std::array<char, 16384> block;
    const ssize_t count = TEMP_FAILURE_RETRY(::read(source_.get(), block.data(), block.size()));
    if (count < 0) return system_error("read from a pipe");
    if (count == 0) return std::optional<std::string>();
    unread_.append(block.data(), count);
    line_end = unread_.find(line_end_, unread_.size() - count);
  }
  std::optional line = unread_.substr(0, line_end);
  unread_.erase(0, line_end + 1);
  return line;
}

}  // namespace bulkhead
