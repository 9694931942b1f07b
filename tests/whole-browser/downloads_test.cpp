#include <set>

#include "tests/whole-browser/test_browser.h"

namespace bulkhead::test {
namespace {

using Names = std::set<std::string>;

struct Downloading {
  Downloading() { browser.open(url("/")); }

  std::string url(std::string_view path) const { return site.url("a.localhost", path); }

  void click_link(const std::string& href, const std::string& name = "") {
    browser.eval(
        1, fmt::format("Object.assign(document.createElement('a'), {{href: {}, download: '{}'}}).click()",
                       href, name));
  }

  boost::json::object wait_for_download(std::string_view state, std::string_view url_part = "") {
    return browser.wait_for_event([&](const boost::json::object& event) {
      return text_of(event, "event") == "download" && text_of(event, "state") == state &&
             text_of(event, "url").find(url_part) != std::string::npos;
    });
  }

  Names files() const {
    Names names;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
      names.insert(entry.path().filename());
    }
    return names;
  }

  const std::string large = std::string(300'000, 'z') + "end";
  const TestSite site{
      {"index.html", "<title>Page</title>"},
      {"report.html", "<script>console.log('ran')</script>"},
      {"large.zip", large},
      {"saves.html",
       "<a href='large.zip?delay=300' download></a><script>document.links[0].click()</script>"}};
  const TemporaryFolder folder;
  const std::string option = "--download-dir=" + folder.path().string();
  TestBrowser browser{{option}};
};

}  // namespace

TEST_CASE_METHOD(Downloading, "an attachment is saved, and the page stays") {
  browser.ok("goto 1 " + url("/report.html?header=Content-Disposition:attachment;filename=../../.profile"));
  CHECK(text_of(wait_for_download("finished"), "path") == (folder.path() / "_.._.profile").string());
  CHECK(folder.read("_.._.profile") == "<script>console.log('ran')</script>");
  CHECK(browser.eval(1, "document.title + history.length") == "Page1");
}

TEST_CASE_METHOD(Downloading, "content that cannot be shown is saved whole, and overwrites nothing") {
  folder.write("large.zip", "mine");
  std::filesystem::create_symlink(folder.path() / "elsewhere", folder.path() / "large (1).zip");
  CHECK(text_of(browser.ok("open " + url("/large.zip?header=Content-Type:application/zip")), "url") ==
        "about:blank");
  CHECK(number_of(wait_for_download("finished"), "bytes") == std::ssize(large));
  CHECK(files() == Names{"large.zip", "large (1).zip", "large (2).zip"});
  CHECK(folder.read("large.zip") == "mine");
  const bool is_whole = folder.read("large (2).zip") == large;
  CHECK(is_whole);
}

TEST_CASE_METHOD(Downloading, "a link with the download attribute saves a page, a data: URL or a blob") {
  click_link("'report.html'", "kept.html");
  click_link("'data:text/csv,a,b'", "table");
  click_link("URL.createObjectURL(new Blob(['x'.repeat(9 << 20), 'end']))", "blob.bin");
  for (const char* scheme : {"report.html", "data:", "blob:"}) {
    wait_for_download("finished", scheme);
  }
  CHECK(files() == Names{"kept.html", "table.csv", "blob.bin"});
  CHECK(folder.read("table.csv") == "a,b");
  const bool is_whole = folder.read("blob.bin") == std::string(9 << 20, 'x') + "end";
  CHECK(is_whole);
}

TEST_CASE_METHOD(Downloading, "going to a blob that cannot be shown saves it, unless it is too large") {
  browser.eval(1, "location = URL.createObjectURL(new Blob([new ArrayBuffer(49 << 20)]))");
  browser.wait_for_console("a blob of at most 48 MiB");
  browser.eval(1, "location = URL.createObjectURL(new Blob(['%PDF'], {type: 'application/pdf'}))");
  wait_for_download("finished");
  CHECK(folder.read("download.pdf") == "%PDF");
}

TEST_CASE_METHOD(Downloading, "a popup that is opened only for a download closes") {
  const char* features = GENERATE("", "noopener");
  browser.eval(1,
               fmt::format("void open('large.zip?header=Content-Type:application/zip', '', '{}')", features));
  wait_for_download("finished");
  CHECK(browser.ok("tabs").at("tabs").as_array().size() == 1);
  CHECK(browser.tab(1).at("visible") == true);
}

TEST_CASE_METHOD(Downloading, "a download that fails says why, and leaves no file") {
  click_link("'missing.txt'");
  CHECK_THAT(text_of(wait_for_download("failed"), "cause"), Contains("404"));
  CHECK(files().empty());

  const ProgramRun run = run_bulkhead({"run", url("/large.zip?header=Content-Type:application/zip"),
                                       "--download-dir=" + folder.write("file", "").string()});
  CHECK(run.status == 1);
  CHECK_THAT(run.err, Contains("cannot make the folder"));
}

TEST_CASE_METHOD(Downloading, "a sandboxed frame needs allow-downloads") {
  const auto add_frame = [&](std::string_view sandbox) {
    browser.eval(1,
                 fmt::format("void document.body.append(Object.assign(document.createElement('iframe'), "
                             "{{sandbox: '{}', src: 'report.html?header=Content-Disposition:attachment'}}))",
                             sandbox));
  };
  add_frame("allow-scripts");
  browser.wait_for_console("needs allow-downloads");
  add_frame("allow-downloads");
  wait_for_download("finished");
  CHECK(files() == Names{"report.html"});
}

TEST_CASE_METHOD(Downloading, "a page can start only so many downloads without a click") {
  browser.eval(1,
               "link = Object.assign(document.createElement('a'), {href: 'data:,x', download: 'x'});"
               "for (let i = 0; i < 101; i++) link.click()");
  browser.wait_for_console("only 100 downloads without a click");
  browser.ok("click 1 5 5");
  click_link("'data:,asked'", "asked.txt");
  wait_for_download("finished", "asked");
  CHECK(browser.finish().code == 0);
  CHECK(files().size() == 101);
}

TEST_CASE_METHOD(Downloading, "`run` waits for a download, and refuses it without --download-dir") {
  CHECK_THAT(run_bulkhead({"run", url("/saves.html")}).err, Contains("--download-dir"));
  const ProgramRun run = run_bulkhead({"run", url("/saves.html"), option});
  CHECK(run.status == 0);
  CHECK_THAT(run.err, Contains("saved " + (folder.path() / "large.zip").string()));
}

}  // namespace bulkhead::test
