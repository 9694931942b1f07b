// Standard output and standard error, written in order by the `output` thread, so that a reader who is slow
// never stalls the ui thread. It belongs to the ui thread.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "browser-process/ui/ui_thread.h"
#include "common/task_scope.h"
#include "common/thread.h"

namespace bulkhead {

enum class Stream { out = 1, err = 2 };  // The values are the descriptors.

bool is_terminal(Stream stream);

class Output {
 public:
  // Runs `write` on the output thread, with anything else that is on the screen moved out of its way.
  using ScreenGuard = std::function<void(const std::function<void()>& write)>;

  // `on_broken` is called once if standard output cannot be written.
  Output(UiThread& ui, std::function<void()> on_broken);
  // What has not been written by then is dropped.
  ~Output();

  // On a terminal, control characters are escaped. Elsewhere the text is unchanged.
  void write(Stream stream, std::string_view text);

  // While this is true, whatever makes the text should be held back.
  bool is_congested() const;
  // Calls back on the ui thread, once all the text given so far has been written.
  void when_written(std::function<void()> callback);

  // Waits for the same, for when the ui thread's loop has ended.
  void flush(std::optional<Duration> timeout);

  // The errno that standard output failed with, or zero.
  int failure() const;

  void set_screen_guard(ScreenGuard guard);

 private:
  class Queue;

  OwningThread thread_;
  TaskScope tasks_;
  std::shared_ptr<Queue> queue_;  // Shared with the thread, which a stalled reader can hold for ever.
  const bool out_is_terminal_ = is_terminal(Stream::out);
  const bool err_is_terminal_ = is_terminal(Stream::err);
};

}  // namespace bulkhead
