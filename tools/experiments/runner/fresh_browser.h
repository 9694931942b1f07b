// A Bulkhead that is started for one run. Calls block; it belongs to the thread that starts it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/experiments/runner/results.h"
#include "tools/shell-client/control_client.h"
#include "tools/shell-client/shell_client.h"

namespace bulkhead::experiments {

// A page can throw megabytes, and every run keeps its errors.
inline constexpr std::size_t kLongestPageError = 500;

// The --timeout among the sweep's browser options, or its default.
Duration page_timeout(const Sweep& sweep);

// What is wrong with a page, if that is what this event of the shell reports.
std::optional<std::string> page_error_in(const boost::json::object& event);

class FreshBrowser {
 public:
  // Returns once it is idle, with its spare ready, so that its start counts towards no figure.
  static Result<FreshBrowser> start(const Sweep& sweep, const std::vector<std::string>& cell_options,
                                    int log_fd = STDERR_FILENO);

  ShellClient& shell() { return shell_; }
  pid_t pid() { return shell_.process().pid(); }
  Duration patience() const { return patience_; }

  // Waits until its processes have gone, so that they share nothing with the next run. Returns the pages'
  // errors.
  Result<std::vector<std::string>> finish();

 private:
  FreshBrowser(ShellClient shell, Duration patience) : shell_(std::move(shell)), patience_(patience) {}

  ShellClient shell_;
  Duration patience_;
};

// Commands that are pending side by side, each on a connection of its own, and how long each took. The shell
// takes one at a time, so there a slow answer would hold up the next command.
class TimedCommands {
 public:
  struct Answer {
    Result<boost::json::object> reply;
    double delay_ms = 0;
  };

  explicit TimedCommands(FreshBrowser& browser) : browser_(browser) {}

  Status send(std::string_view command);

  // Takes in answers until the deadline, or until none is pending.
  Status collect_until(TimePoint deadline);
  Status collect_all();

  // In the order of sending.
  const std::vector<std::optional<Answer>>& answers() const { return answers_; }

 private:
  struct Pending {
    ControlClient connection;
    TimePoint sent;
  };

  Status take_answer(std::size_t index, TimePoint arrived);

  FreshBrowser& browser_;
  std::map<std::size_t, Pending> pending_;
  std::vector<std::optional<Answer>> answers_;
};

}  // namespace bulkhead::experiments
