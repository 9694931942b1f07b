#include "tools/shell-client/shell_client.h"

#include <csignal>

#include "common/file.h"
#include "common/json/json_reader.h"

namespace bulkhead {

namespace json = boost::json;

ShellClient::ShellClient(Subprocess process, UniqueFd input, UniqueFd output, Duration patience)
    : process_(std::move(process)),
      input_(std::move(input)),
      output_(std::move(output)),
      patience_(patience) {}

Result<ShellClient> ShellClient::start(const ShellOptions& options) {
  std::signal(SIGPIPE, SIG_IGN);
  Result<Pipe> input = Pipe::create();
  if (!input) return input.error();
  Result<Pipe> output = Pipe::create();
  if (!output) return output.error();

  std::vector<std::string> argv{options.program, "shell", "--json"};
  if (!options.opens_window) argv.emplace_back("--headless");
  argv.insert(argv.end(), options.arguments.begin(), options.arguments.end());
  Result<Subprocess> process = Subprocess::start({.argv = std::move(argv),
                                                  .descriptors = {{STDIN_FILENO, input->read_end.get()},
                                                                  {STDOUT_FILENO, output->write_end.get()},
                                                                  {STDERR_FILENO, options.log_fd}},
                                                  .directory = options.directory,
                                                  .environment = options.environment});
  if (!process) return process.error();
  return ShellClient(std::move(*process), std::move(input->write_end), std::move(output->read_end),
                     options.patience);
}

Result<json::object> ShellClient::ask(std::string_view command) {
  if (const Status sent = send(command); !sent) return sent.error();
  Result<json::object> reply = next_reply();
  if (reply && reply->at("ok") != true) return Error{text_of(*reply, "error")};
  return reply;
}

Status ShellClient::send(std::string_view command) {
  if (!write_all(input_.get(), fmt::format("{}\n", command))) return describe_loss();
  return {};
}

Result<json::object> ShellClient::next_reply() {
  const TimePoint deadline = SteadyClock().now() + patience_;
  while (replies_.empty()) {
    if (const Status read = read_one_line(deadline); !read) return read.error();
  }
  json::object reply = std::move(replies_.front());
  replies_.pop_front();
  return reply;
}

Result<json::object> ShellClient::wait_for_event(const EventFilter& wanted) {
  const TimePoint deadline = SteadyClock().now() + patience_;
  for (std::size_t next = 0;; ++next) {
    while (next == events_.size()) {
      if (const Status read = read_one_line(deadline); !read) return read.error();
    }
    if (wanted(events_[next])) return events_[next];
  }
}

Result<ExitStatus> ShellClient::finish() {
  input_.reset();
  const TimePoint deadline = SteadyClock().now() + patience_;
  // The shell cannot end while it has output that nobody takes.
  while (read_one_line(deadline)) {
  }
  if (const auto status = process_.wait_for(deadline - SteadyClock().now())) return *status;
  return fail("the browser did not quit");
}

Status ShellClient::read_one_line(TimePoint deadline) {
  // A page that prints without end always has a line ready.
  if (SteadyClock().now() > deadline) return fail("no answer from the browser: timed out");
  const auto line = output_.read_line(deadline);
  if (!line) return fail("no answer from the browser: {}", line.error().message);
  if (!*line) return describe_loss();

  Result<json::object> object = parse_json_object(**line);
  if (!object) return fail("the browser printed a line that is not a JSON object: {}", **line);
  if (object->contains("ok")) {
    replies_.push_back(std::move(*object));
  } else {
    events_.push_back(std::move(*object));
  }
  return {};
}

Error ShellClient::describe_loss() {
  const std::optional<ExitStatus> status = process_.wait_for(patience_);
  return fail("the browser {}", status ? status->describe() : "closed its input or output");
}

}  // namespace bulkhead
