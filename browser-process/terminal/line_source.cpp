#include "browser-process/terminal/line_source.h"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>

namespace bulkhead {

InputLine PlainLineSource::read_line(int stop_fd) {
  std::string line;
  std::size_t length = 0;
  for (bool is_complete = false; !is_complete;) {
    if (unread_.empty() && !read_more(stop_fd)) {
      if (length == 0) return std::nullopt;
      break;
    }
    const std::size_t end = std::min(unread_.find('\n'), unread_.size());
    is_complete = end < unread_.size();
    length += end;
    if (length <= kLongestLine) line.append(unread_, 0, end);
    unread_.erase(0, end + 1);
  }
  if (length > kLongestLine) return fail("the line is longer than {} MiB", kLongestLine >> 20);
  return line;
}

bool PlainLineSource::read_more(int stop_fd) {
  std::array<char, 4096> buffer{};
  while (true) {
    std::array<pollfd, 2> watched{{{stop_fd, POLLIN}, {STDIN_FILENO, POLLIN}}};
    if (::poll(watched.data(), watched.size(), -1) < 0) continue;
    if (watched[0].revents != 0) return false;
    const ssize_t count = ::read(STDIN_FILENO, buffer.data(), buffer.size());
    if (count < 0 && (errno == EAGAIN || errno == EINTR)) continue;
    if (count > 0) unread_.append(buffer.data(), count);
    return count > 0;
  }
}

}  // namespace bulkhead
