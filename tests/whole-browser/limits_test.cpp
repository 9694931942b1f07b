// The limits of docs/limits.md that show in the shell, or that take two processes.
#include "tests/whole-browser/test_browser.h"

namespace bulkhead::test {
namespace {

// Tab 1 has a frame of another site, which keeps the ports that it is sent and reads none of them.
struct PageAtLimits {
  PageAtLimits() { browser.open(site.url("a.localhost", "/page.html")); }

  TestSite site{{"page.html",
                 "<iframe src='http://b.localhost:{{port}}/keeper.html'></iframe>"
                 "<form method=post><input name=text type=hidden></form>"},
                {"keeper.html",
                 "<script>kept = []; onmessage = ({ports, source}) => { kept.push(...ports);"
                 "(ports.at(-1) ?? source).postMessage(kept.length, {targetOrigin: '*'}) }</script>"},
                {"itself.html", "<iframe src=itself.html></iframe>"},
                {"link.html", "<link rel=stylesheet href=imports.css><p>"},
                {"one.css", "p { width: 1px }"},
                {"two.css", "p { width: 2px }"}};
  TestBrowser browser;
};

}  // namespace

TEST_CASE("a page with 5,000 icons gets them all, and its script does not wait for them", "[no-sanitizer]") {
  using namespace std::string_view_literals;
  std::string page =
      "<body hidden><script>loaded = 0; document.addEventListener('load', () => ++loaded, true)</script>";
  for (int icon = 0; icon < 5000; ++icon) {
    page += fmt::format("<img src=icon.gif?{}>", icon);
  }
  const TestSite site(
      {{"page.html", page + "<script src=last.js></script>"},
       {"last.js", "loadedBeforeScript = loaded"},
       {"icon.gif", std::string("GIF89a\1\0\1\0\x80\0\0\0\0\0\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"sv)}});
  TestBrowser browser;
  browser.open(site.url("a.localhost", "/page.html"));
  CHECK(browser.eval(1, "[...document.images].filter((icon) => icon.naturalWidth == 1).length") == 5000);
  CHECK(browser.eval(1, "loadedBeforeScript < 5000") == true);
}

TEST_CASE_METHOD(PageAtLimits, "text past the shell's limits is refused or cut") {
  CHECK_THAT(browser.error("eval 1 'x'.repeat(17 << 20)"), Contains("larger than 16 MiB"));
  CHECK_THAT(browser.error("type 1 " + std::string(10'001, 'x')), Contains("10000"));
  browser.eval(1, "console.log('x'.repeat(17 << 20))");
  CHECK(text_of(browser.wait_for_console("xxx"), "text").size() <= (16 << 20) + 16);
}

TEST_CASE_METHOD(PageAtLimits, "a form that is too large is not submitted", "[no-sanitizer]") {
  browser.eval(1, "form = document.forms[0]; form.text.value = 'x'.repeat(49 << 20); form.submit()");
  browser.wait_for_console("larger than 48 MiB");
  browser.eval(1, "form.method = 'get'; form.text.value = 'x'.repeat(2 << 20); form.submit()");
  browser.wait_for_console("longer than 2 MiB");
  CHECK(browser.eval(1, "form.text.value.length") == 2 << 20);
}

TEST_CASE_METHOD(PageAtLimits, "a page that embeds itself stops, as does one that adds frames without end") {
  browser.open(site.url("a.localhost", "/itself.html"));
  CHECK(browser.eval(2, "let depth = 0; for (let w = window; w = w[0];) depth++; depth") == 2);
  CHECK(browser.eval(1, "document.body.innerHTML = '<iframe></iframe>'.repeat(1010); frames.length") == 999);
}

TEST_CASE_METHOD(PageAtLimits, "a sheet's imports past the limit are ignored") {
  const auto width_after = [&](int imports) {
    std::string sheet;
    for (int i = 0; i < imports; ++i) {
      sheet += "@import 'one.css';";
    }
    site.folder().write("imports.css", sheet + "@import 'two.css';");
    const int tab =
        number_of(browser.ok("open " + site.url(fmt::format("s{}.localhost", imports), "/link.html")), "tab");
    return browser.eval(tab, "document.querySelector('p').offsetWidth");
  };
  CHECK(width_after(62) == 2);
  CHECK(width_after(63) == 1);
}

TEST_CASE_METHOD(PageAtLimits, "a message to another process that is too large is refused") {
  CHECK_THAT(browser.error("eval 1 frames[0].postMessage(new ArrayBuffer(49 << 20), '*')"),
             Contains("DataCloneError"));
  CHECK_THAT(browser.error("eval 1 frames[0].postMessage(0, '*', "
                           "Array.from({length: 1025}, () => new MessageChannel().port1))"),
             Contains("DataCloneError"));
}

TEST_CASE_METHOD(PageAtLimits, "a port that another process never reads is closed") {
  browser.eval(1,
               "pipe = new MessageChannel(); frames[0].postMessage(0, '*', [pipe.port2]);"
               "for (let i = 0; i < 140; i++) pipe.port1.postMessage(new ArrayBuffer(1 << 20))");
  CHECK(wait_until([&] { return browser.log().find("128 MiB of unread messages") != std::string::npos; }));
  CHECK(browser.state(1) == "ready");
}

TEST_CASE_METHOD(PageAtLimits, "ports past a renderer's limit arrive closed") {
  browser.eval(1,
               "pipes = []; heard = []; for (let i = 0; i < 65; i++) {"
               "const batch = Array.from({length: 1024}, () => new MessageChannel()); pipes.push(batch);"
               "batch.at(-1).port1.onmessage = ({data}) => heard.push(data);"
               "frames[0].postMessage(0, '*', batch.map(({port2}) => port2)) }"
               "onmessage = () => heard.push('after'); frames[0].postMessage('answer', '*')");
  browser.ok("wait 1 heard.includes('after') && heard.length > 64");
  CHECK(browser.eval(1, "Math.max(...heard.filter(Number))") == 65536);
}

}  // namespace bulkhead::test
