// The window, under Xvfb.
#include "browser-process/window/theme.h"
#include "tests/pixels/test_desktop.h"
#include "tests/support/test_site.h"

namespace bulkhead::test {
namespace {

namespace theme = window::theme;

constexpr float kTop = TestDesktop::kPageTop;

// In form.html.
constexpr Point kLink{20, kTop + 10};
constexpr Point kField{100, kTop + 60};
constexpr Point kAskButton{100, kTop + 100};
constexpr Point kSpinButton{100, kTop + 140};

constexpr Point kBackButton{24, 62};
constexpr Point kFirstTab{60, 22};

void wait_for_line(TestDesktop& desktop, std::string_view line) {
  must(desktop.shell().wait_for_event([&](const auto& event) { return text_of(event, "text") == line; }));
}

}  // namespace

TEST_CASE("The window opens a typed address, follows a link, scrolls, goes back and changes tabs") {
  const TestPages pages;
  TestDesktop desktop;
  desktop.enter(pages.url("form.html"));
  desktop.find(kRed);
  desktop.click(kLink);
  // It moves, so find() would not do.
  REQUIRE(wait_until([&] { return !desktop.screen().bounds_of(kBlue, kTop).is_empty(); }));
  desktop.act("mousemove 400 300 click --repeat 15 --delay 2 5");
  desktop.wait_for_script("scrollY == 900");
  CHECK(wait_until([&] { return desktop.screen().bounds_of(kLime).y == kTop + 100; }));

  desktop.click(kBackButton);
  desktop.expect_tabs("Form*");
  desktop.act("key alt+Right");
  desktop.expect_tabs("Moving*");

  desktop.act("key ctrl+t");
  desktop.enter(pages.url("embedder.html"));
  desktop.expect_tabs("Moving,Embedder*");
  desktop.find(kYellow);
  desktop.click(kFirstTab);
  desktop.expect_tabs("Moving*,Embedder");
  desktop.act("key ctrl+Tab ctrl+w");
  desktop.expect_tabs("Moving*");

  desktop.act("key ctrl+q");
  CHECK(desktop.shell().process().wait().code == 0);
}

TEST_CASE("A link's hand is an arrow again on the next page, though the mouse has not moved") {
  const TestSite site(
      {{"index.html", "<body bgcolor=blue><a href=next.html style='display: block; height: 99px'>"},
       {"next.html", "<title>Next</title><body bgcolor=blue>"}});
  TestDesktop desktop({site.url("localhost", "/")});
  desktop.find(kBlue);
  // Xvfb draws the cursor on its screen, where it is all that is black on these pages.
  const auto cursor_size = [&] {
    const Rect bounds = desktop.screen().bounds_of(0x000000, kTop);
    return std::pair(bounds.width, bounds.height);
  };
  desktop.act("mousemove 400 400");
  const Rect arrow = desktop.find(0x000000);
  const std::pair arrow_size(arrow.width, arrow.height);

  desktop.act("mousemove 400 120");
  REQUIRE(wait_until([&] { return cursor_size().first > 0 && cursor_size() != arrow_size; }));
  desktop.act("click 1");
  desktop.expect_tabs("Next*");
  CHECK(wait_until([&] { return cursor_size() == arrow_size; }));
}

TEST_CASE("The window types into a field, answers a prompt and resizes the page") {
  const TestPages pages;
  TestDesktop desktop({pages.url("form.html")});
  desktop.find(kRed);
  desktop.click(kField);
  desktop.type("Hello, you!");
  desktop.act("key Left BackSpace");
  desktop.wait_for_script("document.querySelector('input').value == 'Hello, yo!'");

  desktop.click(kAskButton);
  desktop.find(theme::kAccent.rgb);
  desktop.enter("Ada");
  wait_for_line(desktop, "answer: Ada");

  desktop.resize(600, 384);
  desktop.wait_for_script("innerWidth == 600 && innerHeight == 300");
}

TEST_CASE("The window stays alive over a hung page, ends its process and reloads it") {
  const TestPages pages;
  TestDesktop desktop({pages.url("form.html"), "--hang-timeout=1s"});
  desktop.find(kRed);
  desktop.click(kSpinButton);
  desktop.find(theme::kWarning.rgb);
  desktop.act("mousemove 400 300 click --repeat 5 --delay 2 5");
  CHECK(wait_until([&] { return desktop.screen().at(100, kTop + 60) == kRed; }));

  desktop.click(desktop.find(theme::kDanger.rgb).center());
  CHECK(wait_until([&] { return desktop.screen().at(10, 500) == theme::kSunken.rgb; }));
  desktop.click(desktop.find(theme::kAccent.rgb).center());
  desktop.find(kRed);
}

TEST_CASE("The window outlines each process's frame, clicks into one, and shows the task manager") {
  const TestPages pages;
  TestDesktop desktop({pages.url("embedder.html"), "--spare-renderers=0"});
  desktop.find(kLime);
  desktop.click({150, kTop + 160});
  wait_for_line(desktop, "child: click at 50,60");

  desktop.act("key ctrl+shift+f");
  CHECK(desktop.find(theme::color_of({1}).rgb) == Rect{0, kTop, 800, 500});
  CHECK(desktop.find(theme::color_of({2}).rgb) == Rect{100, kTop + 100, 200, 100});

  must(desktop.shell().ask("eval 1 document.querySelector('iframe').src = 'embedded.html'"));
  CHECK(wait_until([&] { return desktop.screen().at(100, kTop + 150) == theme::color_of({1}).rgb; }));

  desktop.act("key shift+Escape");
  desktop.find(theme::kSelection.rgb);
  CHECK(desktop.screen().bounds_of(kYellow).is_empty());
  desktop.act("key q");
  desktop.find(kYellow);
}

TEST_CASE("Without a display the shell says so in one line, and works") {
  const ProgramRun run = run_program(
      {.argv = {built_program("bulkhead"), "--json"}, .environment = {"DISPLAY=", "WAYLAND_DISPLAY="}},
      "tabs\n");
  CHECK(run.status == 0);
  CHECK(run.err == "bulkhead: there is no display, so this browser is headless\n");
  CHECK_THAT(run.out, Catch::StartsWith("{\"ok\":true"));
}

}  // namespace bulkhead::test
