#include "common/task_scope.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>

#include <mutex>

namespace bulkhead {

struct TaskScope::Target {
  std::mutex mutex;
  boost::asio::io_context* io =
      nullptr;  // Only the scope's own thread writes it, so that one reads it freely.
};

TaskScope::TaskScope(boost::asio::io_context& io) : target_(std::make_shared<Target>()) {
  target_->io = &io;
}

TaskScope::~TaskScope() {
  const std::scoped_lock lock(target_->mutex);
  target_->io = nullptr;
}

void TaskScope::post_to(const std::shared_ptr<Target>& target, std::function<void()> task) {
  const std::scoped_lock lock(target->mutex);
  if (target->io == nullptr) return;
  boost::asio::post(*target->io, [target, task = std::move(task)] {
    if (target->io != nullptr) task();
  });
}

}  // namespace bulkhead
