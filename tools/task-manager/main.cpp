// bulkhead-top, which `bulkhead top` becomes: the task manager of a running browser.
#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <sys/ioctl.h>

#include "common/control_socket.h"
#include "common/file.h"
#include "common/json/json_reader.h"
#include "common/numbers.h"
#include "common/text.h"
#include "tools/task-manager/live_view.h"
#include "tools/task-manager/view/task_view.h"

namespace bulkhead::task_manager {
namespace {

constexpr int kFailed = 1;
constexpr int kWrongUsage = 2;
constexpr std::chrono::seconds kPatience(30);
constexpr int kWidthInAFile = 200;  // Every column, and most URLs whole.

struct Options {
  std::optional<int> pid;
  bool once = false;
  bool json = false;
};

int complain(int status, const Error& error) {
  fmt::print(stderr, "bulkhead: {}\n", escape_for_terminal(error.message));
  return status;
}

Result<int> only_browser() {
  const Result<std::vector<int>> pids = find_browsers();
  if (!pids) return pids.error();
  if (pids->empty()) return fail("no browser is running; start one with `bulkhead`, or name one with --pid");
  if (pids->size() > 1)
    return fail("several browsers are running; pick one with --pid: {}", fmt::join(*pids, " "));
  return pids->front();
}

int output_width() {
  winsize size{};
  return ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : kWidthInAFile;
}

Status print_listing(ControlClient& browser, bool as_json) {
  if (Status sent = browser.send("ps"); !sent) return sent;
  const Result<std::string> line = browser.read_reply(kPatience);
  if (!line) return line.error();
  const Result<boost::json::object> reply = parse_json_object(*line);
  if (!reply) return fail("the browser sent something that is not a reply");
  if (!flag_of(*reply, "ok")) return Error{text_of(*reply, "error")};
  if (as_json)
    return write_all(STDOUT_FILENO, (::isatty(STDOUT_FILENO) ? escape_for_terminal(*line) : *line) + "\n");

  TaskView view;
  view.update(*reply, SteadyClock().now());
  return write_all(STDOUT_FILENO, plain_text(view.draw_all(output_width())));
}

Status attach(const Options& options) {
  const Result<int> pid = options.pid ? *options.pid : only_browser();
  if (!pid) return pid.error();
  Result<ControlClient> browser = ControlClient::connect(*pid);
  if (!browser) return browser.error();

  const bool has_terminal = ::isatty(STDIN_FILENO) == 1 && ::isatty(STDOUT_FILENO) == 1;
  if (!options.once && !options.json && has_terminal) return run_live_view(*browser);
  while (true) {
    Status printed = print_listing(*browser, options.json);
    if (!printed || options.once || !options.json) return printed;
    wait_until_readable(browser->fd(), SteadyClock().now() + kUpdateInterval);
  }
}

int run(int argc, char** argv) {
  Options options;
  std::string pid;
  CLI::App app("The task manager of a running browser. Press ? in it for its keys.", "bulkhead top");
  app.add_option("--pid", pid, "Which browser, if several are running")->type_name("PID");
  app.add_flag("--once", options.once, "Print the table and exit, as it does without a terminal");
  app.add_flag("--json", options.json, "Print the reply to `ps` instead: a line a second, or --once");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return error.get_exit_code() == 0 ? app.exit(error) : complain(kWrongUsage, {error.what()});
  }
  if (app.count("--pid") > 0) {
    options.pid = parse_number<int>(pid);
    if (options.pid.value_or(0) < 1)
      return complain(kWrongUsage, fail("--pid: \"{}\" is not a process id", pid));
  }
  const Status shown = attach(options);
  return shown ? 0 : complain(kFailed, shown.error());
}

}  // namespace
}  // namespace bulkhead::task_manager

int main(int argc, char** argv) {
  return bulkhead::task_manager::run(argc, argv);
}
