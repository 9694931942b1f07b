#include "tools/experiments/runner/progress.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>

#include "common/text.h"

namespace bulkhead::experiments {
namespace {

constexpr std::size_t kBarWidth = 24;

// One less than the terminal has, so that the line never wraps.
std::size_t line_width() {
  constexpr std::size_t kUsualWidth = 80;
  winsize size{};
  return (::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : kUsualWidth) - 1;
}

}  // namespace

Progress::Progress(std::size_t done, std::size_t total)
    : done_at_start_(done), total_(total), has_terminal_(::isatty(STDERR_FILENO) == 1), done_(done) {}

Progress::~Progress() {
  clear_bar();
}

void Progress::start_run(std::string_view cell) {
  cell_ = escape_for_terminal(cell);
  if (!has_terminal_) return;
  const std::string line = fmt::format("[{:<{}}] {}/{}{}  {}", std::string(kBarWidth * done_ / total_, '#'),
                                       kBarWidth, done_, total_, time_left(), cell_);
  fmt::print(stderr, "\r{0:<{1}.{1}}", line, line_width());
}

void Progress::end_run(std::string_view failure) {
  ++done_;
  if (has_terminal_ && failure.empty()) return;
  clear_bar();
  fmt::print(stderr, "[{}/{}{}] {}{}{}\n", done_, total_, time_left(), cell_,
             failure.empty() ? "" : ": failed: ", escape_for_terminal(failure));
}

std::string Progress::time_left() const {
  if (done_ == done_at_start_ || done_ == total_) return {};
  const Duration left = (SteadyClock().now() - started_) / (done_ - done_at_start_) * (total_ - done_);
  const auto seconds = std::chrono::ceil<std::chrono::seconds>(left).count();
  return fmt::format(", {}:{:02} left", seconds / 60, seconds % 60);
}

void Progress::clear_bar() const {
  if (has_terminal_) fmt::print(stderr, "\r{:{}}\r", "", line_width());
}

}  // namespace bulkhead::experiments
