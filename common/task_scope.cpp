#include "common/task_scope.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>

#include <mutex>

#include "common/thread.h"

namespace bulkhead {

struct TaskScope::Target {
  OwningThread thread;
  std::mutex mutex;
  // Only the scope's own thread writes it, so that thread may read it without the mutex.
  boost::asio::io_context* io = nullptr;
};

TaskScope::TaskScope(boost::asio::io_context& io) : target_(std::make_shared<Target>()) {
  target_->io = &io;
}

TaskScope::~TaskScope() {
  target_->thread.check();
  const std::scoped_lock lock(target_->mutex);
  target_->io = nullptr;
}

void TaskScope::post_to(const std::shared_ptr<Target>& target, std::function<void()> task) {
  const std::scoped_lock lock(target->mutex);
  if (target->io == nullptr) return;
  boost::asio::post(*target->io, [target, task = std::move(task)] {
    target->thread.check();
    if (target->io != nullptr) task();
  });
}

}  // namespace bulkhead
