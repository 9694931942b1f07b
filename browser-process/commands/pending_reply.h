// A command that has not been answered yet. Destroying it cancels the wait, but not what the command began.
// It belongs to the ui thread.
#pragma once

#include <functional>
#include <utility>

#include "browser-process/commands/browser.h"
#include "browser-process/commands/reply.h"
#include "common/task_scope.h"

namespace bulkhead {

using ReplyHandler = std::function<void(const Reply&)>;

struct ReplyTo {
  ReplyHandler handler;
  std::optional<Duration> timeout;  // For a command that waits for a page.
};

class PendingReply {
 public:
  PendingReply(Browser& browser, ReplyHandler handler)
      : browser_(browser), handler_(std::move(handler)), tasks_(browser.ui().io()) {}
  virtual ~PendingReply() = default;

  // Only the first call counts. The handler runs as a task of its own, so it may do anything.
  void finish(Reply reply) {
    if (is_finished()) return;
    tasks_.post([handler = std::exchange(handler_, nullptr), reply = std::move(reply)] { handler(reply); });
  }

 protected:
  Browser& browser() const { return browser_; }
  TaskScope& tasks() { return tasks_; }
  bool is_finished() const { return !handler_; }

 private:
  Browser& browser_;
  ReplyHandler handler_;
  TaskScope tasks_;
};

}  // namespace bulkhead
