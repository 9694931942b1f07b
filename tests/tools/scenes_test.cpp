#include "tests/support/runner/catch.h"
#include "tests/support/test_shell.h"

namespace bulkhead::test {
namespace {

// Opens a scene and waits until it has told its story, which ends with what to try. Returns its tab.
std::int64_t play(TestShell& shell, std::string_view scene) {
  const std::int64_t tab = shell.ok(fmt::format("demo {}", scene)).at("tab").as_int64();
  shell.wait_for_console("Try: ");
  return tab;
}

}  // namespace

TEST_CASE("a scene that freezes loads first, never runs its timer, and can be closed") {
  TestShell shell;
  const std::int64_t tab = play(shell, GENERATE("endless-loop", "endless-microtasks"));
  shell.ok("open about:blank");
  shell.ok(fmt::format("close {}", tab));
  for (const boost::json::object& event : shell.events()) {
    CHECK(text_of(event, "text") != "The timer ran.");
  }
}

TEST_CASE("each scene with frames hears from its frame, and its page keeps answering") {
  TestShell shell;
  const std::int64_t tab = play(shell, GENERATE("cross-site-frames", "crash", "hang"));
  shell.wait_for_console(".localhost greets ");
  CHECK(shell.ok(fmt::format("eval {} 6 * 7", tab)).at("value") == 42);
}

TEST_CASE("the scene of endless timeouts keeps answering") {
  TestShell shell;
  const std::int64_t tab = play(shell, "endless-timeouts");
  CHECK(shell.ok(fmt::format("eval {} links > 0", tab)).at("value") == true);
}

TEST_CASE("each scene of the long job counts the same primes, and starves the heartbeat only if it says so") {
  const auto [scene, starves] = GENERATE(table<std::string, bool>(
      {{"long-task", true}, {"split-by-timeout", false}, {"split-by-yield", true}, {"worker", false}}));
  TestShell shell;
  play(shell, scene);
  const std::string outcome = text_of(shell.wait_for_console("Counted 148933 primes"), "text");
  CAPTURE(scene, outcome);
  CHECK((outcome.find("ran 0 times") != std::string::npos) == starves);
}

}  // namespace bulkhead::test
