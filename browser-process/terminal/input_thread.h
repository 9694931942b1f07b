// Reads lines on the `input` thread, one for each request, so that the ui thread never waits for standard
// input. It belongs to the ui thread.
#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "browser-process/terminal/line_source.h"
#include "browser-process/ui/ui_thread.h"
#include "common/pipe.h"
#include "common/task_scope.h"

namespace bulkhead {

class InputThread {
 public:
  using LineHandler = std::function<void(const InputLine&)>;

  // Closing `stop` is what ends a read that is under way.
  InputThread(UiThread& ui, std::shared_ptr<LineSource> source, Pipe stop, LineHandler on_line);
  ~InputThread();

  // At most one request is outstanding.
  void request_line();

 private:
  bool wait_for_request(const std::stop_token& stopping);

  Pipe stop_;
  std::mutex mutex_;
  std::condition_variable_any requested_;
  bool is_requested_ = false;
  TaskScope tasks_;
  std::jthread thread_;
};

}  // namespace bulkhead
