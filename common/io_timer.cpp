#include "common/io_timer.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>

#include "common/thread.h"

namespace bulkhead {

struct IoTimer::Wait {
  boost::asio::steady_timer timer;
  OwningThread thread;
};

void IoTimer::start(Duration delay, std::function<void()> on_expired) {
  wait_ = std::make_shared<Wait>(Wait{boost::asio::steady_timer(io_, delay)});
  wait_->timer.async_wait([this, wait = std::weak_ptr(wait_),
                           on_expired = std::move(on_expired)](const boost::system::error_code& /*error*/) {
    if (wait.expired()) return;
    wait_->thread.check();
    cancel();
    on_expired();
  });
}

}  // namespace bulkhead
