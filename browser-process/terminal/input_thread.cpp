#include "browser-process/terminal/input_thread.h"

#include "common/thread.h"

namespace bulkhead {

InputThread::InputThread(UiThread& ui, std::shared_ptr<LineSource> source, Pipe stop, LineHandler on_line)
    : stop_(std::move(stop)), tasks_(ui.io()) {
  const auto deliver = tasks_.bind(std::move(on_line));
  thread_ = std::jthread([this, source = std::move(source), deliver](const std::stop_token& stopping) {
    set_thread_name("input");
    while (wait_for_request(stopping)) {
      deliver(source->read_line(stop_.read_end.get()));
    }
  });
}

InputThread::~InputThread() {
  thread_.request_stop();
  stop_.write_end.reset();
}

void InputThread::request_line() {
  const std::scoped_lock lock(mutex_);
  is_requested_ = true;
  requested_.notify_one();
}

bool InputThread::wait_for_request(const std::stop_token& stopping) {
  std::unique_lock lock(mutex_);
  return requested_.wait(lock, stopping, [this] { return std::exchange(is_requested_, false); });
}

}  // namespace bulkhead
