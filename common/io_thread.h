// A named thread that runs one io_context for as long as this object lives.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <thread>

namespace boost::asio {
class io_context;
}

namespace bulkhead {

class IoThread {
 public:
  explicit IoThread(std::string name);
  ~IoThread();  // Runs the tasks that were posted before it, and joins the thread.

  boost::asio::io_context& io() { return *io_; }

  // Any thread. Tasks run in order.
  void post(std::function<void()> task);

 private:
  std::unique_ptr<boost::asio::io_context> io_;
  std::thread thread_;
};

}  // namespace bulkhead
