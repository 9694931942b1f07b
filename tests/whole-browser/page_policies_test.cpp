// What a page's policies mean for the user. What pages themselves see is in tests/pages/policies.
#include "tests/support/programs.h"
#include "tests/whole-browser/test_browser.h"

namespace bulkhead::test {

TEST_CASE("the shell's scripts run and may compile code, whatever the page's policy") {
  const TestSite site{{"index.html",
                       "<title>Quiet</title><body onload=\"document.title = 'ran'\">"
                       "<a href=\"javascript:void(document.title = 'ran')\"></a>"
                       "<script>document.title = 'ran'</script>"}};
  const std::string policy = GENERATE("default-src+'none'", "sandbox");
  TestBrowser browser;
  browser.open(site.url("a.localhost", "/?header=Content-Security-Policy:" + policy));
  CHECK(browser.eval(1, "eval('6') * new Function('return 7')()") == 42);
  CHECK(browser.eval(
            1, "document.links[0].click(), new Promise(r => setTimeout(r, 20)).then(() => document.title)") ==
        "Quiet");
}

TEST_CASE("a blocked load names its rule on the console") {
  const TestSite site{{"index.html", R"(<img src=a.png><script>
                         fetch("a.txt", { integrity: "sha256-AAAA" }).catch(() => {})
                       </script>)"},
                      {"a.txt", ""}};
  const ProgramRun run =
      run_bulkhead({"run", site.url("a.localhost", "/?header=Content-Security-Policy:img-src+b.test")});
  CHECK_THAT(run.err,
             Contains("a.png is blocked by the Content Security Policy directive \"img-src b.test\""));
  CHECK_THAT(run.err, Contains("a.txt failed: blocked by Subresource Integrity: its hash is "
                               "sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU="));
}

TEST_CASE("a page with too many policies is refused, rather than shown without some of them") {
  const TestSite site{{"index.html", "<script>console.log('shown')</script>"}};
  std::string url = site.url("a.localhost", "/?header=Content-Security-Policy:");
  for (int i = 0; i < 256; ++i) {
    url += "a,";
  }
  CHECK(run_bulkhead({"run", url}).out == "shown\n");
  const ProgramRun refused = run_bulkhead({"run", url + "a"});
  CHECK(refused.out.empty());
  CHECK_THAT(refused.err, Contains("more than 256 Content Security Policies"));
}

TEST_CASE("run follows a prompt refresh, and does not wait for a late one") {
  const TestSite site{
      {"index.html", "<meta http-equiv=refresh content='0; url=next.html'>"},
      {"next.html", "<meta http-equiv=refresh content=600><script>console.log('next')</script>"}};
  const ProgramRun run = run_bulkhead({"run", site.url("a.localhost", "/")});
  CHECK(run.out == "next\n");
  CHECK(run.status == 0);
}

}  // namespace bulkhead::test
