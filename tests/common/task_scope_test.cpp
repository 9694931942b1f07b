#include "common/task_scope.h"

#include <boost/asio/io_context.hpp>

#include <optional>

#include "common/io_thread.h"
#include "tests/support/runner/catch.h"

namespace bulkhead {

TEST_CASE("a scope runs what other threads send it, and drops what is left when it goes") {
  int sum = 0;
  std::function<void(int)> add;
  {
    boost::asio::io_context io;
    std::optional<TaskScope> scope(io);
    add = scope->bind([&](int number) { sum += number; });
    IoThread("other").post([&] { add(1); });
    CHECK(sum == 0);
    scope->post([&] { scope.reset(); });
    add(10);
    io.run();
  }
  add(100);
  CHECK(sum == 1);
}

}  // namespace bulkhead
