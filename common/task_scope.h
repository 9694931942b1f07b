// Posts tasks to a thread, and drops those that have not run when the scope is destroyed. As a member, it
// lets its owner's tasks capture `this`. It belongs to the thread that runs `io`, and does not outlive `io`.
#pragma once

#include <functional>
#include <memory>
#include <utility>

namespace boost::asio {
class io_context;
}

namespace bulkhead {

class TaskScope {
 public:
  explicit TaskScope(boost::asio::io_context& io);
  TaskScope(const TaskScope&) = delete;
  TaskScope& operator=(const TaskScope&) = delete;
  ~TaskScope();

  void post(std::function<void()> task) { post_to(target_, std::move(task)); }

  // A function that any thread may call, even after the scope and `io` have gone. It posts `handler` with
  // the arguments.
  template <typename Handler>
  auto bind(Handler handler) {
    return [target = target_, handler = std::move(handler)](auto... arguments) {
      post_to(target, [handler, ... arguments = std::move(arguments)]() mutable {
        handler(std::move(arguments)...);
      });
    };
  }

 private:
  struct Target;

  static void post_to(const std::shared_ptr<Target>& target, std::function<void()> task);

  std::shared_ptr<Target> target_;
};

}  // namespace bulkhead
