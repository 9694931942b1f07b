// What a renderer holds as a page goes on being used, and once it is hidden. These count bytes, never time.
#include <fmt/core.h>

#include "tests/support/runner/catch.h"
#include "tests/support/test_shell.h"
#include "tests/support/test_site.h"
#include "tests/support/waiting.h"

namespace bulkhead::test {
namespace {

boost::json::object row_of(TestShell& shell, const boost::json::value& pid) {
  const boost::json::object ps = shell.ok("ps");
  for (const boost::json::value& process : ps.at("processes").as_array()) {
    if (process.at("pid") == pid) return process.as_object();
  }
  FAIL("ps does not list the renderer");
  return {};
}

std::int64_t private_kib_of(TestShell& shell, const boost::json::value& pid) {
  return row_of(shell, pid).at("private_kib").to_number<std::int64_t>();
}

std::int64_t ledger_kib(TestShell& shell, const boost::json::value& pid, std::string_view owner) {
  return row_of(shell, pid).at("memory").at(owner).to_number<std::int64_t>();
}

// A valid GIF of this size, with one pixel of data, padded to the length of a photograph's file.
std::string picture_file(int width, int height, std::size_t length) {
  using namespace std::string_literals;
  const auto two_bytes = [](int number) {
    return std::string{static_cast<char>(number), static_cast<char>(number >> 8)};
  };
  std::string file = "GIF89a" + two_bytes(width) + two_bytes(height) +
                     "\x80\0\0\xff\xff\xff\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"s;
  file.resize(length);
  return file;
}

std::string repeated(int count, std::string_view pattern) {
  std::string text;
  for (int i = 0; i < count; ++i) {
    text += fmt::format(fmt::runtime(pattern), i);
  }
  return text;
}

}  // namespace

TEST_CASE("every picture of a large gallery loads, and only those near the viewport are decoded",
          "[no-sanitizer]") {
  const TestSite site{{"gallery.html", repeated(200, "<img src='picture.gif?{}' width=800 height=600>")},
                      {"picture.gif", picture_file(1600, 1200, 1000)}};
  TestShell shell;
  const boost::json::value pid = shell.ok("open " + site.url("a.localhost", "/gallery.html")).at("pid");
  CHECK(shell.ok("eval 1 [...document.images].filter((image) => image.naturalWidth == 1600).length")
            .at("value") == 200);
  shell.ok("eval 1 document.images[199].scrollIntoView()");
  shell.ok("screenshot 1 " + (site.folder().path() / "end.png").string());
  // All of them, decoded, would take 1,465 MiB.
  CHECK(private_kib_of(shell, pid) < 60'000);
}

TEST_CASE("a slideshow stays flat in memory", "[no-sanitizer]") {
  const TestSite site{{"slides.html", R"(<body><script>
      let next = 0;
      async function show(count) {
        while (count-- > 0) {
          const slide = new Image();
          slide.src = `picture.gif?${next++}`;
          await slide.decode();
          document.body.replaceChildren(slide);
        }
      }</script>)"},
                      {"picture.gif", picture_file(1920, 1080, 1'000'000)}};
  TestShell shell;
  const boost::json::value pid = shell.ok("open " + site.url("a.localhost", "/slides.html")).at("pid");
  shell.ok("eval 1 show(30)");
  const std::int64_t before = private_kib_of(shell, pid);
  shell.ok("eval 1 show(200)");
  // Keeping the files alone would take 195,000 KiB. The cache of decoded pixels may hold 49,152.
  CHECK(private_kib_of(shell, pid) - before < 70'000);
}

TEST_CASE("a tab that follows links within a site stays flat in memory", "[no-sanitizer]") {
  const TestSite site{
      {"page.html", "<link rel=stylesheet href=site.css><img src=picture.gif width=400>" +
                        repeated(1000, "<p class=rule-{0}>Paragraph {0}") +
                        "<script>setInterval(() => {}, 50)</script>"},
      {"site.css", repeated(20'000, ".rule-{0} {{ color: red; margin: {0}px; border: 1px solid }}")},
      {"picture.gif", picture_file(4000, 3000, 2'000'000)}};
  TestShell shell;
  const std::string page = site.url("a.localhost", "/page.html");
  const boost::json::value pid = shell.ok("open " + page).at("pid");
  const auto follow = [&](int first, int last) {
    for (int number = first; number <= last; ++number) {
      REQUIRE(shell.ok(fmt::format("goto 1 {}?{}", page, number)).at("pid") == pid);
      shell.ok("eval 1 document.body.offsetHeight");
    }
    shell.ok("screenshot 1 " + (site.folder().path() / "page.png").string());
    return private_kib_of(shell, pid);
  };
  const std::int64_t early = follow(1, 10);
  // Keeping each page's picture file alone would take 78,000 KiB.
  CHECK(follow(11, 50) - early < 30'000);
}

TEST_CASE("a hidden tab sheds its boxes, and its scripts cannot tell") {
  const TestSite site{{"long.html", "<div id=box style='height: 100px; overflow: auto'>" +
                                        repeated(50, "<p>Inner {}") + "</div>" +
                                        repeated(2000, "<p>Paragraph {}")}};
  TestShell shell;
  const boost::json::value pid = shell.ok("open " + site.url("a.localhost", "/long.html")).at("pid");
  const std::string measure = "eval 1 [scrollY, box.scrollTop, document.body.offsetHeight].join()";
  shell.ok("eval 1 scrollTo(0, 500); box.scrollTop = 70");
  const boost::json::value before = shell.ok(measure).at("value");
  CHECK_THAT(std::string(before.as_string()), Catch::StartsWith("500,70,"));
  REQUIRE(wait_until([&] { return ledger_kib(shell, pid, "layout") > 200; }));
  CHECK(ledger_kib(shell, pid, "dom") > 200);

  shell.ok("open about:blank");
  REQUIRE(wait_until([&] { return ledger_kib(shell, pid, "layout") < 20; }));
  CHECK(shell.ok(measure).at("value") == before);
}

}  // namespace bulkhead::test
