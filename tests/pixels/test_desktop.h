// A browser with its window on an X server of its own, which the test works with real keys and a real mouse.
#pragma once

#include "tests/pixels/test_pages.h"

namespace bulkhead::test {

class TestDesktop {
 public:
  static constexpr int kPageTop = 84;

  // The viewport is 800x500.
  explicit TestDesktop(std::vector<std::string> arguments = {});
  ~TestDesktop();

  // Runs xdotool, whose arguments these words are.
  void act(std::string_view words) const;
  void type(const std::string& text) const;
  void enter(const std::string& text) const;
  void click(Point point) const { act(fmt::format("mousemove {} {} click 1", point.x, point.y)); }
  void resize(int width, int height) const;

  Picture screen() const { return Picture::from_xwd(folder_.path() / "Xvfb_screen0"); }
  // Waits until the page's area has that colour, standing still, and gives its bounds.
  Rect find(std::uint32_t rgb) const;
  // Waits until the titles of the tabs are these, with commas between and a star after the one in front.
  void expect_tabs(std::string_view titles);

  ShellClient& shell() { return *shell_; }
  void wait_for_script(std::string_view script) { must(shell_->ask(fmt::format("wait 1 {}", script))); }

 private:
  std::string xdotool(std::vector<std::string> arguments) const;

  TemporaryFolder folder_;
  CapturedOutput server_log_;
  std::optional<Subprocess> server_;
  std::string display_;
  std::optional<ShellClient> shell_;
  std::string window_;
};

}  // namespace bulkhead::test
