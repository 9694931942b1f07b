#include "tests/whole-browser/test_browser.h"

namespace bulkhead::test {
namespace {

// Runs `commands` after opening two tabs, in a browser whose renderers break the rules when told to.
ProgramRun run_with_rule_breaker(const std::string& commands) {
  const TemporaryFolder folder;
  std::filesystem::copy(built_program("bulkhead"), folder.path());
  std::filesystem::create_symlink(built_program("tests/rule-breaking-renderer"),
                                  folder.path() / "bulkhead-renderer");
  return run_program({.argv = {folder.path() / "bulkhead", "about:blank", "about:blank"}}, commands);
}

}  // namespace

TEST_CASE("a renderer that breaks a rule is killed with the reason, and the other tabs go on") {
  const auto [misdeed, reason] = GENERATE(table<std::string, std::string>({
      {"speak for the previous document", "it spoke for a document in another process"},
      {"claim another origin", "it claimed a URL of another origin"},
      {"start again", "it sent RendererStarted out of order"},
  }));
  const ProgramRun run = run_with_rule_breaker("eval 2 " + misdeed + "\neval 1 behave\n");
  CHECK_THAT(run.err, Contains("tab 2 has crashed") && Contains(reason));
  CHECK_THAT(run.out, !Contains("forged") && Catch::EndsWith("\nnull\n"));
}

TEST_CASE("a message about a document that has gone is dropped, and kills nothing") {
  const ProgramRun run = run_with_rule_breaker("close 1\neval 2 speak for the previous document\n");
  CHECK(run.err.empty());
  CHECK_THAT(run.out, !Contains("forged") && Catch::EndsWith("\nnull\n"));
}

TEST_CASE("a renderer's answer cannot add a line to the shell's output") {
  const ProgramRun run = run_with_rule_breaker("eval 2 forge a reply\n");
  CHECK_THAT(run.err, Contains("cannot be given as JSON"));
  CHECK_THAT(run.out, !Contains("\"ok\""));
}

}  // namespace bulkhead::test
