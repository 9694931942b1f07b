#include "browser-process/process/child_watcher.h"

#include <csignal>

#include "common/io_timer.h"
#include "common/pipe.h"
#include "tests/support/must.h"
#include "tests/support/runner/catch.h"
#include "tests/support/waiting.h"

namespace bulkhead {

TEST_CASE("a child that died before it was named keeps its status, and one that is never named is reaped") {
  UiThread ui;
  ChildWatcher children(ui);
  children.set_expecting_children(true);
  const Subprocess named = test::must(Subprocess::start({.argv = {"false"}}));
  const Subprocess unknown = test::must(Subprocess::start({.argv = {"true"}}));
  const Subprocess last = test::must(Subprocess::start({.argv = {"sleep", "100"}}));
  for (const Subprocess* child : {&named, &unknown}) {
    REQUIRE(wait_until_readable(child->pidfd(), SteadyClock().now() + test::kTestPatience));
  }

  // Only the ui loop handles SIGCHLD, and so both are reaped before either is named.
  IoTimer look(ui.io());
  std::vector<std::string> exits;
  const std::function<void()> name_once_reaped = [&] {
    if (::kill(named.pid(), 0) == 0 || ::kill(unknown.pid(), 0) == 0) return look.start({}, name_once_reaped);
    children.watch(named.pid(), [&](ExitStatus status) {
      exits.push_back(status.describe());
      children.kill(last.pid());
    });
    children.watch(last.pid(), [&](ExitStatus status) {
      exits.push_back(status.describe());
      ui.stop();
    });
    children.set_expecting_children(false);
  };
  ui.post(name_once_reaped);
  ui.run();

  CHECK(exits == std::vector<std::string>{"exited with status 1", "was killed by SIGKILL"});
  CHECK(::kill(unknown.pid(), 0) == -1);
}

}  // namespace bulkhead
