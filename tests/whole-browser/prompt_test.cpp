#include "tests/support/tmux.h"
#include "tests/whole-browser/test_browser.h"

namespace bulkhead::test {
namespace {

// The shell, at its first prompt.
struct Terminal : Tmux {
  Terminal() : Tmux(built_program("bulkhead").string() + " --headless about:blank", 60, 40) {
    expect("things to try.\nbulkhead>");
  }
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
