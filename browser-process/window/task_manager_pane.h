// The task manager, in the place of the page: the same view as `bulkhead top`, on a grid of cells. It belongs
// to the ui thread.
#pragma once

#include <functional>
#include <memory>

#include "browser-process/commands/command_runner.h"
#include "browser-process/window/platform.h"
#include "common/io_timer.h"
#include "tools/task-manager/view/task_view.h"

namespace bulkhead::window {

class TaskManagerPane {
 public:
  TaskManagerPane(CommandRunner& commands, std::function<void()> on_change);

  // False if the key closes it.
  [[nodiscard]] bool press(const msg::KeyInput& key);
  void click(Point point);
  void turn_wheel(float distance);

  void draw(Canvas& canvas, const Rect& area);

 private:
  void sample();
  void run(const Command& command);
  void draw_span(Canvas& canvas, const task_manager::Span& span, const Rect& rect) const;

  CommandRunner& commands_;
  std::function<void()> on_change_;
  task_manager::TaskView view_;
  Rect first_cell_{0, 0, 1, 1};
  IoTimer next_sample_;
  std::unique_ptr<PendingReply> sampling_;
  std::unique_ptr<PendingReply> running_;
};

}  // namespace bulkhead::window
