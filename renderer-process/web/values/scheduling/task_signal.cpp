#include "renderer-process/web/values/scheduling/task_signal.h"

#include <utility>

#include "renderer-process/web/scope/exposure.h"
#include "renderer-process/web/values/events/abort_controller.h"
#include "renderer-process/web/values/events/event_kinds.h"

namespace bulkhead::web {
namespace {

js::Interface priority_change_event_interface{"TaskPriorityChangeEvent", &dom::Event::own_interface};

class TaskController final : public AbortController {
 public:
  BULKHEAD_INTERFACE("TaskController", &AbortController::own_interface)
  using AbortController::AbortController;
};

struct TaskControllerInit {
  TaskPriority priority = TaskPriority::user_visible;

  void declare(js::Members& members) { members({{"priority", priority}}); }
};

}  // namespace

loop::Priority to_loop_priority(TaskPriority priority) {
  if (priority == TaskPriority::user_blocking) return loop::Priority::user_blocking;
  return priority == TaskPriority::background ? loop::Priority::background : loop::Priority::user_visible;
}

void TaskSignal::set_priority(loop::Priority priority) {
  if (is_changing_) throw js::dom_exception("NotAllowedError", "the priority is already being changed");
  if (priority == priority_) return;
  const js::Root<dom::Event> event = make_event(priority_change_event_interface, "prioritychange",
                                                {{"previousPriority", js::to_js(enum_name(priority_))}});
  priority_ = priority;
  for (const auto& [task, on_change] : tasks_) {
    on_change(priority);
  }
  is_changing_ = true;
  fire(*event);
  is_changing_ = false;
}

void bind_task_signal() {
  bind_event_kind(priority_change_event_interface, kWeb, {{"previousPriority", FieldType::string}});
  js::Binder<TaskSignal>(kWeb).getter("priority",
                                      [](TaskSignal& signal) { return enum_name(signal.priority()); });
  bind_event_handlers(TaskSignal::own_interface, {"prioritychange"});

  js::Binder<TaskController>(kWeb)
      .constructor([](const TaskControllerInit& init) {
        return js::make<TaskController>(*js::make<TaskSignal>(to_loop_priority(init.priority)));
      })
      .method("setPriority", [](TaskController& controller, TaskPriority priority) {
        static_cast<TaskSignal&>(controller.signal()).set_priority(to_loop_priority(priority));
      });
}

}  // namespace bulkhead::web
