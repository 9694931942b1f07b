// A browser of our own, driven through `bulkhead shell --json`. Calls block. Like a Subprocess, it belongs to
// the thread that starts it.
#pragma once

#include <boost/json/object.hpp>
#include <boost/json/value.hpp>

#include <deque>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "common/json/json_reader.h"
#include "common/pipe.h"
#include "common/result.h"
#include "common/subprocess.h"

namespace bulkhead {

struct ShellOptions {
  std::vector<std::string> arguments;  // They follow `shell --headless --json`.
  std::filesystem::path program = sibling_program("bulkhead");
  bool opens_window = false;  // Then there is no `--headless`.
  std::vector<std::string> environment;
  std::filesystem::path directory;
  int log_fd = STDERR_FILENO;  // Where its standard error goes.
  // For each answer. Longer than the shell's --timeout, so that a page that never loads gets its explanation.
  Duration patience = std::chrono::seconds(45);
};

class ShellClient {
 public:
  using EventFilter = std::function<bool(const boost::json::object&)>;

  // From here on the calling process ignores SIGPIPE, so that a dead browser is an error like any other.
  static Result<ShellClient> start(const ShellOptions& options);

  // Sends a command and waits for its reply. A reply that is not "ok" is an error with the shell's text.
  Result<boost::json::object> ask(std::string_view command);

  // The two halves of ask(), to act while a command is pending. A reply comes back whatever its "ok".
  Status send(std::string_view command);
  Result<boost::json::object> next_reply();

  // The events that have been read so far, on the way to replies or by wait_for_event().
  const std::vector<boost::json::object>& events() const { return events_; }

  // The first event, past or future, that `wanted` accepts.
  Result<boost::json::object> wait_for_event(const EventFilter& wanted);

  // Ends the shell's input, which makes it quit, and waits for that.
  Result<ExitStatus> finish();

  Subprocess& process() { return process_; }

 private:
  ShellClient(Subprocess process, UniqueFd input, UniqueFd output, Duration patience);

  Status read_one_line(TimePoint deadline);
  Error describe_loss();

  Subprocess process_;
  UniqueFd input_;
  LineReader output_;
  Duration patience_;
  std::deque<boost::json::object> replies_;
  std::vector<boost::json::object> events_;
};

}  // namespace bulkhead
