#include "tests/whole-browser/test_browser.h"

namespace bulkhead::test {
namespace {

// Runs `commands` after opening two tabs, in a browser whose renderers break the rules when told to.
ProgramRun run_with_rule_breaker(const std::string& commands) {
  const TemporaryFolder folder;
  std::filesystem::copy(built_program("bulkhead"), folder.path());
  std::filesystem::create_symlink(built_program("tests/rule-breaking-renderer"),
                                  folder.path() / "bulkhead-renderer");
  return run_program({.argv = {folder.path() / "bulkhead", "--headless", "about:blank", "about:blank"}},
                     commands);
}

}  // namespace

TEST_CASE("a renderer that breaks a rule is killed with the reason, and the other tabs go on") {
  const auto [misdeed, reason] = GENERATE(table<std::string, std::string>({
      {"speak for the previous document", "it spoke for a document in another process"},
      {"claim another origin", "it claimed a URL of another origin"},
      {"fetch as the previous document", "another process's document token"},
      {"read the previous document's body", "another process's document token"},
      {"read the previous document's cookies", "another process's document token"},
      {"open the previous document's storage", "it asked for storage with another process's document token"},
      {"send malformed bytes", "malformed message"},
      {"start again", "it sent RendererStarted out of order"},
      {"post to an unrelated tab", "it named a frame of an unrelated tab"},
      {"navigate an unrelated tab", "it named a frame of an unrelated tab"},
      {"remove an unrelated frame", "it claimed a frame that is not its child"},
      {"write into its own frame as srcdoc", "it gave content to a frame that is not its child"},
      {"make a frame of another origin", "it claimed another origin for a new frame"},
      {"make a frame with another's id", "it used an id that was not its to mint"},
      {"send another's port", "it used an id that was not its to mint"},
      {"close the user's tab", "it tried to close a tab that no script had opened"},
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

TEST_CASE("a renderer that asks for a local file is refused") {
  const ProgramRun run = run_with_rule_breaker("eval 2 open a local file\ntabs\n");
  CHECK_THAT(run.out, Contains("a web page cannot open a local file") && !Contains("went to"));
}

TEST_CASE("a renderer cannot use a port between two other processes") {
  const ProgramRun run =
      run_with_rule_breaker("eval 1 send itself a port\neval 2 use the first renderer's port\n");
  CHECK_THAT(run.err, Contains("tab 2 has crashed") && Contains("it used a port of other processes"));
}

TEST_CASE("a renderer that floods and does not read is ended, and the other tabs go on", "[no-sanitizer]") {
  const ProgramRun run = run_with_rule_breaker("eval 2 flood without reading\neval 1 behave\n");
  CHECK_THAT(run.err, Contains("tab 2 has crashed") && Contains("it stopped reading its messages"));
  CHECK_THAT(run.out, Catch::EndsWith("\nnull\n"));
}

TEST_CASE("a renderer's answer cannot add a line to the shell's output") {
  const ProgramRun run = run_with_rule_breaker("eval 2 forge a reply\n");
  CHECK_THAT(run.err, Contains("cannot be given as JSON"));
  CHECK_THAT(run.out, !Contains("\"ok\""));
}

}  // namespace bulkhead::test
