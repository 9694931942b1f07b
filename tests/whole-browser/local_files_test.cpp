#include "tests/whole-browser/test_browser.h"

namespace bulkhead::test {
namespace {

struct LocalFiles {
  std::string path(std::string_view name) const { return (folder.path() / name).string(); }

  const TemporaryFolder folder{
      {"index.html",
       "<link rel=stylesheet href=style.css><script src=script.js></script><iframe src=secret.txt></iframe>"
       "<script>attempt = async (steps) => { try { return await steps() } catch (error) { return error.name "
       "} }</script>"},
      {"style.css", "iframe { width: 123px }"},
      {"script.js", "ran = 'script'"},
      {"secret.txt", "ran = 'secret'"},
      {"worker.js", "console.log('worked')"},
      {"starts-worker.js", "new Worker('worker.js')"}};
};

constexpr std::string_view kReadFrame = "attempt(() => frames[0].document.body.textContent)";
constexpr std::string_view kFetchFile = "attempt(async () => (await fetch('secret.txt')).text())";

}  // namespace

TEST_CASE_METHOD(LocalFiles, "a local page can embed other files, but cannot read them") {
  TestBrowser browser;
  browser.open(path("index.html"));
  CHECK(browser.eval(1, "[ran, getComputedStyle(document.querySelector('iframe')).width, origin].join()") ==
        "script,123px,null");
  CHECK(browser.eval(1, kReadFrame) == "SecurityError");
  CHECK(browser.eval(1, kFetchFile) == "TypeError");
  CHECK(browser.eval(1, "attempt(() => document.styleSheets[0].cssRules.length)") == "SecurityError");
  CHECK(browser.processes("renderer").size() == 2);
}

TEST_CASE_METHOD(LocalFiles,
                 "a file that is not named as a script, a sheet or an image never reaches the renderer") {
  TestBrowser browser;
  browser.open(path("index.html"));
  CHECK(browser.eval(
            1,
            "new Promise((done) => document.head.append(Object.assign(document.createElement('script'), "
            "{src: 'secret.txt', onload: () => done(ran), onerror: () => done('refused')})))") == "refused");
  CHECK_THAT(text_of(browser.wait_for("problem"), "text"), Contains("--allow-file-access-from-files"));
}

TEST_CASE_METHOD(LocalFiles, "the option --allow-file-access-from-files lets a local page read files") {
  TestBrowser browser({"--allow-file-access-from-files"});
  browser.open(path("index.html"));
  CHECK(browser.eval(1, kReadFrame) == "ran = 'secret'");
  CHECK(browser.eval(1, kFetchFile) == "ran = 'secret'");
}

TEST_CASE_METHOD(LocalFiles, "local pages share localStorage, and a script file can start a worker") {
  TestBrowser browser;
  browser.open(path("index.html"));
  browser.eval(1, "localStorage.kept = 'yes'");
  browser.open(path("secret.txt"));
  browser.ok("wait 2 localStorage.kept == 'yes'");
  CHECK(run_bulkhead({"run", path("starts-worker.js")}).out == "worked\n");
}

}  // namespace bulkhead::test
