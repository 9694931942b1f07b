#include "tests/whole-browser/test_browser.h"

namespace bulkhead::test {
namespace {

// The shell in a terminal of 60 columns, under a tmux server of its own.
class Terminal {
 public:
  Terminal() {
    const std::string shell = built_program("bulkhead").string() + " about:blank; echo status $?; read line";
    REQUIRE(tmux({"new-session", "-d", "-x", "60", "-y", "40", "sh", "-c", "trap : INT; " + shell}).status ==
            0);
    expect("things to try.\nbulkhead>");
  }
  ~Terminal() { tmux({"kill-server"}); }

  void type(const std::string& text) const { tmux({"send-keys", "-l", text}); }
  void press(const std::string& key) const { tmux({"send-keys", key}); }
  void enter(const std::string& line) const { type(line + "\r"); }

  void expect(const std::string& text) const {
    std::string screen;
    const bool appeared = wait_until([&] {
      screen = tmux({"capture-pane", "-p"}).out;
      return screen.find(text) != std::string::npos;
    });
    CAPTURE(text, screen);
    REQUIRE(appeared);
  }

 private:
  ProgramRun tmux(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"tmux", "-u", "-f", "/dev/null", "-S", folder_.path() / "socket"});
    return run_program({.argv = std::move(arguments)});
  }

  TemporaryFolder folder_;
};

}  // namespace

TEST_CASE("the prompt has editing, history and completion") {
  const Terminal terminal;
  terminal.type("ev\t1 'é' + 2");
  terminal.press("Left");
  terminal.enter("4");
  terminal.expect("bulkhead> eval 1 'é' + 42\n\"é42\"\nbulkhead>");
  terminal.press("Up");
  terminal.enter("0");
  terminal.expect("\"é420\"\nbulkhead>");
  terminal.type("explain 1 o\t");
  terminal.expect("off  on\nbulkhead> explain 1 o");
}

TEST_CASE("a page prints above the line that is being typed, and cannot command the terminal") {
  const Terminal terminal;
  terminal.enter("eval 1 void setInterval(() => console.log('\\x1b[2Jtick'), 200)");
  terminal.expect("[tab 1] \\x1b[2Jtick\nbulkhead>");
  const std::string digits(60, '7');
  terminal.type("eval 1 " + digits);
  const std::string tick = "[tab 1] \\x1b[2Jtick\n";
  terminal.expect(tick + tick + tick + tick + "bulkhead> eval 1 " + digits.substr(17) + "\n" +
                  digits.substr(43) + "\n");
}

TEST_CASE("Ctrl-C cancels a wait or a line and keeps the browser, and Ctrl-D ends it") {
  const Terminal terminal;
  terminal.enter("eval 1 new Promise(() => console.log('begun'))");
  terminal.expect("[tab 1] begun");
  terminal.press("C-c");
  terminal.expect("the page carries on\nbulkhead>");
  terminal.type("quit");
  terminal.expect("bulkhead> quit");
  terminal.press("C-c");
  terminal.expect("quit^C\nbulkhead>");
  terminal.enter("eval 1 6 * 7");
  terminal.expect("42\nbulkhead>");
  terminal.press("C-d");
  terminal.expect("status 0");
}

}  // namespace bulkhead::test
