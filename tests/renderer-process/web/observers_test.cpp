#include "tests/renderer-process/web/fixtures.h"
#include "tests/support/runner/catch.h"
#include "tests/support/test_shell.h"

namespace bulkhead::test {

TEST_CASE("an observer does not keep a removed element alive, but an element keeps its observer") {
  const std::string observer = GENERATE("ResizeObserver", "IntersectionObserver");
  TestShell shell;
  shell.ok("open " + fixture("pages/observers.html"));
  CHECK(shell.ok("eval 1 removedButAlive(" + observer + ")").at("value") == 0);
  CHECK(shell.ok("eval 1 callsAfterCollection(" + observer + ")").at("value") == 1);
}

}  // namespace bulkhead::test
