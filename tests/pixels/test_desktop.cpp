#include "tests/pixels/test_desktop.h"

#include <csignal>

#include "common/text.h"

namespace bulkhead::test {

TestDesktop::TestDesktop(std::vector<std::string> arguments) {
  const CapturedOutput number;
  server_ = must(Subprocess::start({.argv = {"Xvfb", "-displayfd", "3", "-screen", "0", "800x584x24",
                                             "-noreset", "-nolisten", "tcp", "-fbdir", folder_.path()},
                                    .descriptors = {{3, number.fd()}, {STDERR_FILENO, server_log_.fd()}}}));
  REQUIRE(wait_until([&] { return number.text().ends_with('\n'); }));
  display_ = fmt::format("DISPLAY=:{}", trim(number.text()));

  arguments.emplace_back("--window-size=800,500");
  shell_.emplace(
      must(ShellClient::start({.arguments = std::move(arguments),
                               .program = built_program("bulkhead"),
                               .opens_window = true,
                               .environment = {display_, "XDG_DATA_HOME=" + folder_.path().string()}})));
  must(shell_->ask("tabs"));
  // There is no window manager to give it the keyboard.
  window_ = trim(xdotool({"search", "--sync", "--onlyvisible", "--name", "Bulkhead"}));
  act("mousemove 700 560 windowfocus --sync " + window_);
}

// Asked nicely, the server removes its socket.
TestDesktop::~TestDesktop() {
  shell_.reset();
  server_->signal(SIGTERM);
  server_->wait();
}

std::string TestDesktop::xdotool(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), "xdotool");
  const ProgramRun run = run_program({.argv = std::move(arguments), .environment = {display_}});
  INFO(run.err);
  REQUIRE(run.status == 0);
  return run.out;
}

void TestDesktop::act(std::string_view words) const {
  const std::vector<std::string_view> arguments = split(words);
  xdotool({arguments.begin(), arguments.end()});
}

void TestDesktop::type(const std::string& text) const {
  xdotool({"type", "--delay", "4", text});
}

void TestDesktop::enter(const std::string& text) const {
  type(text);
  act("key Return");
}

void TestDesktop::resize(int width, int height) const {
  act(fmt::format("windowsize {} {} {}", window_, width, height));
}

Rect TestDesktop::find(std::uint32_t rgb) const {
  Rect bounds;
  // Twice alike, so that it is not half drawn.
  REQUIRE(wait_until([&] {
    return std::exchange(bounds, screen().bounds_of(rgb, kPageTop)) == bounds && !bounds.is_empty();
  }));
  return bounds;
}

void TestDesktop::expect_tabs(std::string_view titles) {
  std::string seen;
  std::ignore = wait_until([&] {
    const boost::json::object listing = must(shell_->ask("tabs"));
    seen.clear();
    for (const boost::json::value& tab : listing.at("tabs").as_array()) {
      seen += fmt::format("{}{}{}", seen.empty() ? "" : ",", text_of(tab.as_object(), "title"),
                          tab.at("visible") == true ? "*" : "");
    }
    return seen == titles;
  });
  REQUIRE(seen == titles);
}

}  // namespace bulkhead::test
