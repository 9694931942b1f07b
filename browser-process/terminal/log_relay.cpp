#include "browser-process/terminal/log_relay.h"

#include <sys/socket.h>

#include <array>

#include "common/log.h"
#include "common/text.h"

namespace bulkhead {
namespace {

// Text is held until its line ends, so that no character is cut in two, or until there is this much.
constexpr std::size_t kLongestLogLine = std::size_t{16} << 10;

}  // namespace

Result<LogSocket> LogSocket::create() {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    return system_error("make a socket for the renderers' log");
  ::shutdown(ends[0], SHUT_WR);
  return LogSocket{UniqueFd(ends[0]), UniqueFd(ends[1])};
}

LogRelay::LogRelay(UiThread& ui, Output& output, int read_end)
    : ui_(ui), output_(output), read_end_(read_end) {
  wait_for_text();
}

LogRelay::~LogRelay() {
  ::shutdown(read_end_, SHUT_RD);  // Nothing more can arrive, so the loop ends.
  while (relay_some()) {
  }
  if (!unfinished_line_.empty()) output_.write(Stream::err, escape_for_terminal(unfinished_line_) + "\n");
}

// Nothing is read while the output is behind, so a flood waits in its writer.
void LogRelay::wait_for_text() {
  auto watcher = ReadWatcher::start(ui_, read_end_, [this] {
    watcher_.reset();
    relay_some();
    output_.when_written(lifetime_.guard([this] { wait_for_text(); }));
  });
  if (!watcher) return log::warn("cannot show the renderers' log: {}", watcher.error().message);
  watcher_ = std::move(*watcher);
}

// False if there was nothing to read.
bool LogRelay::relay_some() {
  std::array<char, kLongestLogLine> buffer{};
  const ssize_t size = ::recv(read_end_, buffer.data(), buffer.size(), MSG_DONTWAIT);
  if (size <= 0) return false;
  std::string& text = unfinished_line_.append(buffer.data(), static_cast<std::size_t>(size));
  std::size_t finished = text.rfind('\n') + 1;
  if (text.size() - finished >= kLongestLogLine) finished = text.size();
  output_.write(Stream::err, escape_for_terminal(std::string_view(text).substr(0, finished)));
  text.erase(0, finished);
  return true;
}

}  // namespace bulkhead
