#include "tools/experiments/runner/fresh_browser.h"

#include <poll.h>

#include <algorithm>
#include <cmath>

#include "common/durations.h"
#include "common/json/json_reader.h"
#include "common/text.h"

namespace bulkhead::experiments {
namespace {

// Beyond the browser's own time-out, so that a page that never loads gets the browser's explanation.
constexpr std::chrono::seconds kExtraPatience(15);

}  // namespace

std::optional<std::string> page_error_in(const boost::json::object& event) {
  const std::string kind = text_of(event, "event");
  if (kind == "problem") return shorten(text_of(event, "text"), kLongestPageError);
  if (kind == "http-error")
    return fmt::format("the server answered with status {}", integer_of(event, "status"));
  if (kind == "navigated" && event.contains("cause")) return text_of(event, "cause");
  return std::nullopt;
}

Duration page_timeout(const Sweep& sweep) {
  constexpr std::string_view kOption = "--timeout=";
  Duration timeout = std::chrono::seconds(30);
  for (const std::string& option : sweep.browser_options) {
    if (!option.starts_with(kOption)) continue;
    if (const Result<Duration> given = parse_duration(option.substr(kOption.size()))) timeout = *given;
  }
  return timeout;
}

Result<FreshBrowser> FreshBrowser::start(const Sweep& sweep, const std::vector<std::string>& cell_options,
                                         int log_fd) {
  ShellOptions options{
      .arguments = sweep.browser_options, .log_fd = log_fd, .patience = page_timeout(sweep) + kExtraPatience};
  options.arguments.insert(options.arguments.end(), cell_options.begin(), cell_options.end());
  Result<ShellClient> shell = ShellClient::start(options);
  if (!shell) return shell.error();
  if (const auto started = shell->ask("ps"); !started) return started.error();
  return FreshBrowser(std::move(*shell), options.patience);
}

Result<std::vector<std::string>> FreshBrowser::finish() {
  if (const Result<ExitStatus> ended = shell_.finish(); !ended) return ended.error();
  std::vector<std::string> errors;
  for (const boost::json::object& event : shell_.events()) {
    if (std::optional<std::string> error = page_error_in(event)) errors.push_back(std::move(*error));
  }
  return errors;
}

Status TimedCommands::send(std::string_view command) {
  Result<ControlClient> connection = ControlClient::connect(browser_.pid());
  if (!connection) return connection.error();
  const TimePoint now = SteadyClock().now();
  if (Status sent = connection->send(command); !sent) return sent;
  pending_.emplace(answers_.size(), Pending{std::move(*connection), now});
  answers_.emplace_back();
  return collect_until(now);  // Or an early answer would seem as late as the last command.
}

Status TimedCommands::collect_until(TimePoint deadline) {
  while (!pending_.empty()) {
    std::vector<pollfd> watched;
    std::vector<std::size_t> indexes;
    for (const auto& [index, pending] : pending_) {
      watched.push_back({.fd = pending.connection.fd(), .events = POLLIN});
      indexes.push_back(index);
    }
    const double left_ms = std::clamp(std::ceil(to_milliseconds(deadline - SteadyClock().now())), 0.0, 1e9);
    if (::poll(watched.data(), watched.size(), static_cast<int>(left_ms)) == 0) break;
    const TimePoint arrived = SteadyClock().now();
    for (std::size_t at = 0; at < watched.size(); ++at) {
      if (watched[at].revents == 0) continue;
      if (Status taken = take_answer(indexes[at], arrived); !taken) return taken;
    }
  }
  return {};
}

Status TimedCommands::collect_all() {
  if (Status collected = collect_until(SteadyClock().now() + browser_.patience()); !collected)
    return collected;
  return pending_.empty() ? Status() : fail("no answer from the browser: timed out");
}

Status TimedCommands::take_answer(std::size_t index, TimePoint arrived) {
  Pending pending = std::move(pending_.extract(index).mapped());
  const Result<std::string> line = pending.connection.read_reply(browser_.patience());
  if (!line) return line.error();
  const Result<boost::json::object> reply = parse_json_object(*line);
  if (!reply) return fail("the browser sent a line that is not a JSON object: {}", *line);
  Answer answer{.reply = *reply, .delay_ms = to_milliseconds(arrived - pending.sent)};
  if (!flag_of(*reply, "ok")) answer.reply = Error{text_of(*reply, "error")};
  answers_[index] = std::move(answer);
  return {};
}

}  // namespace bulkhead::experiments
