#include "browser-process/terminal/output.h"

#include <poll.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <condition_variable>
#include <deque>
#include <mutex>

#include "common/detached_thread.h"
#include "common/text.h"
#include "common/thread.h"

namespace bulkhead {
namespace {

// A pipe's worth. A reply waits behind no more than this while a page floods the console.
constexpr std::size_t kCongestedBytes = std::size_t{64} << 10;

// Zero, or the errno. Whoever started us may have made the descriptor non-blocking.
int write_patiently(Stream stream, std::string_view text) {
  pollfd target{.fd = static_cast<int>(stream), .events = POLLOUT};
  while (!text.empty()) {
    const ssize_t written = ::write(target.fd, text.data(), text.size());
    if (written < 0 && errno != EAGAIN && errno != EINTR) return errno;
    if (written < 0) ::poll(&target, 1, -1);
    if (written > 0) text.remove_prefix(written);
  }
  return 0;
}

}  // namespace

// Any thread. Its callbacks run under its lock, so they only post.
class Output::Queue {
 public:
  explicit Queue(std::function<void()> on_broken) : on_broken_(std::move(on_broken)) {}

  void add_text(Stream stream, std::string_view text) {
    const std::scoped_lock lock(mutex_);
    if (items_.empty() || items_.back().stream != stream || items_.back().then) items_.push_back({stream});
    items_.back().text += text;
    unwritten_bytes_ += text.size();
    changed_.notify_all();
  }

  void add_callback(std::function<void()> callback) {
    const std::scoped_lock lock(mutex_);
    if (unwritten_bytes_ == 0) return callback();
    items_.push_back({.then = std::move(callback)});
  }

  void wait_until_written(std::optional<Duration> timeout) {
    std::unique_lock lock(mutex_);
    const auto is_written = [this] { return unwritten_bytes_ == 0; };
    if (!timeout) return changed_.wait(lock, is_written);
    changed_.wait_for(lock, *timeout, is_written);
  }

  void set_guard(ScreenGuard guard) {
    const std::scoped_lock lock(mutex_);
    guard_ = std::move(guard);
  }

  void close() {
    const std::scoped_lock lock(mutex_);
    is_closed_ = true;
    changed_.notify_all();
  }

  void write_until_closed() {
    std::unique_lock lock(mutex_);
    while (true) {
      changed_.wait(lock, [this] { return is_closed_ || !items_.empty(); });
      if (is_closed_) return;
      const Item item = std::move(items_.front());
      items_.pop_front();
      const ScreenGuard guard = guard_;

      lock.unlock();
      const int error = write_item(item, guard);
      lock.lock();

      unwritten_bytes_ -= item.text.size();
      changed_.notify_all();
      if (error != 0 && item.stream == Stream::out && failure_.exchange(error) == 0) on_broken_();
      if (item.then) item.then();
    }
  }

  std::size_t unwritten_bytes() const { return unwritten_bytes_; }
  int failure() const { return failure_; }

 private:
  struct Item {
    Stream stream = Stream::out;
    std::string text;
    std::function<void()> then;
  };

  static int write_item(const Item& item, const ScreenGuard& guard) {
    if (!guard || item.text.empty()) return write_patiently(item.stream, item.text);
    int error = 0;
    guard([&] { error = write_patiently(item.stream, item.text); });
    return error;
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  bool is_closed_ = false;
  const std::function<void()> on_broken_;
  ScreenGuard guard_;
  std::deque<Item> items_;
  std::atomic<std::size_t> unwritten_bytes_ = 0;
  std::atomic<int> failure_ = 0;
};

bool is_terminal(Stream stream) {
  return ::isatty(static_cast<int>(stream)) == 1;
}

Output::Output(UiThread& ui, std::function<void()> on_broken)
    : tasks_(ui.io()), queue_(std::make_shared<Queue>(tasks_.bind(std::move(on_broken)))) {
  start_detached_thread([queue = queue_] {
    set_thread_name("output");
    queue->write_until_closed();
  });
}

Output::~Output() {
  queue_->close();
}

void Output::write(Stream stream, std::string_view text) {
  thread_.check();
  if (text.empty()) return;
  const bool escapes = stream == Stream::out ? out_is_terminal_ : err_is_terminal_;
  if (escapes) return queue_->add_text(stream, escape_for_terminal(text));
  queue_->add_text(stream, text);
}

bool Output::is_congested() const {
  return queue_->unwritten_bytes() > kCongestedBytes;
}

void Output::when_written(std::function<void()> callback) {
  thread_.check();
  queue_->add_callback(tasks_.bind(std::move(callback)));
}

void Output::flush(std::optional<Duration> timeout) {
  thread_.check();
  queue_->wait_until_written(timeout);
}

int Output::failure() const {
  return queue_->failure();
}

void Output::set_screen_guard(ScreenGuard guard) {
  thread_.check();
  queue_->set_guard(std::move(guard));
}

}  // namespace bulkhead
