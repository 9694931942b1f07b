#include <fmt/core.h>

#include <filesystem>

#include "tests/support/programs.h"
#include "tests/support/runner/catch.h"
#include "tests/support/temporary_folder.h"

namespace bulkhead::test {
namespace {

namespace fs = std::filesystem;

// A copy of the browser that has the probing renderer beside it, in place of the real one.
class ProbedBrowser {
 public:
  ProbedBrowser() {
    fs::copy_file(built_program("bulkhead"), folder_.path() / "bulkhead");
    fs::create_symlink(built_program("tests/probing-renderer"), folder_.path() / "bulkhead-renderer");
  }

  fs::path program() const { return folder_.path() / "bulkhead"; }
  std::string secret() const { return (folder_.path() / "secret.txt").string(); }
  std::string secret_text() const { return folder_.read("secret.txt"); }

  ProgramRun run(const std::string& source, const std::string& option,
                 const std::string& missing_feature = "", const std::string& name = "probe.js") const {
    SubprocessOptions options{.argv = {program(), "run", folder_.write(name, source), option}};
    if (!missing_feature.empty()) options.environment = {"KERNEL_LACKS=" + missing_feature};
    return run_program(options);
  }

  // What `probe.CALL` gives in a sandboxed renderer's main thread, and in a worker that it starts afterwards.
  std::string sandboxed(const std::string& call, const std::string& missing_feature = "") const {
    const std::string print = fmt::format("console.log(probe.{})", call);
    return run(fmt::format("{0}; new Worker(URL.createObjectURL(new Blob([`{0}`])))", print), "--strict",
               missing_feature)
        .out;
  }

  std::string unsandboxed(const std::string& call) const {
    return run(fmt::format("console.log(probe.{})", call), "--no-sandbox").out;
  }

 private:
  TemporaryFolder folder_{{"secret.txt", "private"}};
};

}  // namespace

TEST_CASE("a renderer cannot read, change or delete a user's file") {
  const ProbedBrowser browser;
  const std::string path = "('" + browser.secret() + "')";
  CHECK_THAT(browser.sandboxed("read" + path), Catch::Matches("(EACCES\n|EPERM\n){2}"));
  for (const char* action : {"write", "truncate", "unlink"}) {
    CHECK(browser.sandboxed(action + path) == "EPERM\nEPERM\n");
  }
  CHECK(browser.secret_text() == "private");
  CHECK(browser.unsandboxed("read" + path) == "allowed\n");
  CHECK(browser.unsandboxed("write" + path) == "allowed\n");
}

TEST_CASE("a renderer cannot make a socket or a process, or reach another process or the terminal") {
  const ProbedBrowser browser;
  const std::string test_pid = std::to_string(::getpid());
  const std::string call = GENERATE_COPY(as<std::string>(), "socket()", "fork()", "exec('/no/such/program')",
                                         "signal(" + test_pid + ")", "trace(" + test_pid + ")", "terminal()");
  CAPTURE(call);
  CHECK(browser.sandboxed(call) == "EPERM\nEPERM\n");
  CHECK_THAT(browser.unsandboxed(call), Catch::Matches("(allowed|ENOENT|ESRCH|ENOTTY)\n"));
}

TEST_CASE("a renderer's log reaches the user as plain text, and the renderer can read nothing there") {
  const ProgramRun run =
      ProbedBrowser().run(R"(probe.log('\x1b[2Jcafé\nno end'); console.log(probe.readLog()))", "--strict");
  CHECK(run.err == "\\x1b[2Jcafé\nno end\n");
  CHECK(run.out == "false\n");
}

TEST_CASE("a renderer cannot map memory that its limit would not count, or share a region of any size") {
  const ProbedBrowser browser;
  for (const char* call : {"mapShared()", "mapStack()"}) {
    CHECK(browser.sandboxed(call) == "EPERM\nEPERM\n");
    CHECK(browser.unsandboxed(call) == "allowed\n");
  }
  CHECK(browser.sandboxed("share(512)") == "allowed\nallowed\n");
  CHECK(browser.sandboxed("share(513)") == "EFBIG\nEFBIG\n");
}

TEST_CASE("a font is drawn from whichever folder Fontconfig lists, and its neighbours stay hidden") {
  const ProbedBrowser browser;
  const TemporaryFolder fonts{{"notes.txt", "private"}};
  fs::copy_file("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", fonts.path() / "only.ttf");
  const fs::path settings = fonts.write(
      "fonts.conf", fmt::format("<fontconfig><dir>{0}</dir><cachedir>{0}/cache</cachedir></fontconfig>",
                                fonts.path().string()));
  const std::string missing_feature = GENERATE("", "landlock");
  const auto screenshot = [&](const std::string& option) {
    std::vector<std::string> environment{"FONTCONFIG_FILE=" + settings.string()};
    if (!missing_feature.empty()) environment.push_back("KERNEL_LACKS=" + missing_feature);
    const std::string page = fmt::format(
        "<p style='font-size: 40px'>Text <i>in</i> <b>a "
        "font</b><script>console.log(probe.read('{}'))</script>",
        (fonts.path() / "notes.txt").string());
    const ProgramRun run =
        run_program({.argv = {browser.program(), "run", fonts.write("page.html", page), option,
                              "--screenshot=" + (fonts.path() / "page.png").string()},
                     .environment = environment});
    CHECK((run.out == "allowed\n") == (option == "--no-sandbox"));
    return fonts.read("page.png");
  };
  const bool are_alike = screenshot("--strict") == screenshot("--no-sandbox");
  CHECK(are_alike);
}

TEST_CASE("a renderer can signal itself, as abort() must") {
  CHECK(ProbedBrowser().sandboxed("signalSelf()") == "allowed\nallowed\n");
}

TEST_CASE("without Landlock a renderer can open nothing but fonts, and pages still run") {
  CHECK(ProbedBrowser().sandboxed("read('/usr/share/zoneinfo/UTC')", "landlock") == "EPERM\nEPERM\n");
}

TEST_CASE("without Landlock a page has the same fonts") {
  const ProbedBrowser browser;
  const auto screenshot = [&](const std::string& missing_feature) {
    const TemporaryFolder folder;
    const std::string page = "Plain <i>italic</i> <b style='font-family: Courier'>café</b>";
    const ProgramRun run = browser.run(page, fmt::format("--screenshot={}/page.png", folder.path().string()),
                                       missing_feature, "probe.html");
    CHECK(run.err.empty());
    return folder.read("page.png");
  };
  const bool are_alike = screenshot("landlock") == screenshot("");
  CHECK(are_alike);
}

TEST_CASE("without seccomp no page runs, and the error names --no-sandbox") {
  const ProbedBrowser browser;
  const ProgramRun refused = browser.run("console.log('ran')", "--strict", "seccomp");
  CHECK(refused.status == 1);
  CHECK(refused.out.empty());
  CHECK_THAT(refused.err, Catch::Contains("seccomp") && Catch::Contains("--no-sandbox"));
  CHECK(browser.run("console.log('ran')", "--no-sandbox", "seccomp").out == "ran\n");
}

}  // namespace bulkhead::test
