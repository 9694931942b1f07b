// A task: https://html.spec.whatwg.org/multipage/webappapis.html#concept-task
#pragma once

#include <functional>
#include <string>

#include "common/clock.h"
#include "common/enum_names.h"
#include "common/ids.h"
#include "renderer-process/loop/activity.h"

namespace bulkhead::loop {

class TaskGroup;

using TaskId = Id<struct TaskTag>;

BOOST_DEFINE_ENUM_CLASS(TaskSource, parser, networking, dom_manipulation, user_interaction, navigation, timer,
                        immediate, posted_message, posted_task, rendering, idle, performance, engine, shell)

// Most urgent first. A continuation, which is what follows `await scheduler.yield()`, goes ahead of the other
// tasks of its priority.
BOOST_DEFINE_ENUM_CLASS(Priority, input, user_blocking_continuation, user_blocking, user_visible_continuation,
                        user_visible, background_continuation, background)

struct SourceLine {
  std::string file;  // Empty if no script queued the task.
  unsigned line = 0;
};

struct Task {
  TaskSource source = TaskSource::dom_manipulation;
  std::string name;  // What `explain` calls it.
  SourceLine queued_by;
  Priority priority = Priority::user_visible;
  Duration delay{};
  int timer_nesting = 0;
  std::function<void()> steps;

  // The rest is filled in when the task is posted.
  TaskId id;
  TaskGroup* group = nullptr;
  TimePoint queued_at;
  TimePoint due_at;
  Activity::Token keeps_page_busy;
};

}  // namespace bulkhead::loop
