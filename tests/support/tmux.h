// A real terminal for one test, under a tmux server of its own.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tests/support/programs.h"
#include "tests/support/runner/catch.h"
#include "tests/support/temporary_folder.h"
#include "tests/support/waiting.h"

namespace bulkhead::test {

class Tmux {
 public:
  // When `command` ends, "status N" is printed and the screen stays.
  Tmux(const std::string& command, int columns, int lines) {
    const std::string script = "trap : INT; " + command + "; echo status $?; read line";
    REQUIRE(tmux({"new-session", "-d", "-x", std::to_string(columns), "-y", std::to_string(lines), "sh", "-c",
                  script})
                .status == 0);
  }
  ~Tmux() { tmux({"kill-server"}); }

  void type(const std::string& text) const { tmux({"send-keys", "-l", text}); }
  void press(const std::string& key) const { tmux({"send-keys", key}); }
  void enter(const std::string& line) const { type(line + "\r"); }

  // Waits for such a screen, and returns it.
  std::string expect_screen(const std::function<bool(const std::string&)>& is_right) const {
    std::string screen;
    const bool appeared = wait_until([&] { return is_right(screen = tmux({"capture-pane", "-p"}).out); });
    CAPTURE(screen);
    REQUIRE(appeared);
    return screen;
  }

  std::string expect(const std::string& text) const {
    CAPTURE(text);
    return expect_screen([&](const std::string& screen) { return screen.find(text) != std::string::npos; });
  }

  void expect_no(const std::string& text) const {
    CAPTURE(text);
    expect_screen([&](const std::string& screen) { return screen.find(text) == std::string::npos; });
  }

  ProgramRun tmux(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"tmux", "-u", "-f", "/dev/null", "-S", folder_.path() / "socket"});
    return run_program({.argv = std::move(arguments)});
  }

 private:
  TemporaryFolder folder_;
};

}  // namespace bulkhead::test
