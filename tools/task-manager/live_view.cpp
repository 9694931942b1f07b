#include "tools/task-manager/live_view.h"

#include <poll.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <deque>

#include "common/json/json_reader.h"
#include "tools/task-manager/terminal.h"
#include "tools/task-manager/view/task_view.h"

namespace bulkhead::task_manager {
namespace {

// A listing of a thousand processes takes about a second.
constexpr std::chrono::seconds kSlowAnswer(5);
constexpr std::string_view kListProcesses = "ps";

volatile std::sig_atomic_t was_interrupted = 0;

std::optional<std::string> command_for(const Request& request) {
  using enum Request::TabAction;
  if (request.end_process) return fmt::format("kill {}", *request.end_process);
  if (request.budget_mib) return fmt::format("policy --memory-budget={}M", *request.budget_mib);
  if (request.process_limit) return fmt::format("policy --renderer-process-limit={}", *request.process_limit);
  if (!request.tab_action) return std::nullopt;
  if (request.tab_action == freeze) return fmt::format("freeze {}", request.tab);
  if (request.tab_action == discard) return fmt::format("discard {}", request.tab);
  return fmt::format("pin {} {}", request.tab, request.tab_action == pin ? "on" : "off");
}

class LiveView {
 public:
  LiveView(ControlClient& browser, const Terminal& terminal) : browser_(browser), terminal_(terminal) {}

  Status run() {
    while (!has_quit_ && was_interrupted == 0) {
      if (Status sent = send_next_command(); !sent) return sent;
      terminal_.show(view_.draw(terminal_.width(), terminal_.height()));

      // A resize is a signal, which ends the wait too.
      std::array<pollfd, 2> watched{{{STDIN_FILENO, POLLIN}, {browser_.fd(), POLLIN}}};
      ::poll(watched.data(), watched.size(), wait_ms());
      if ((watched[0].revents & (POLLHUP | POLLERR)) != 0) break;
      take_keys();
      if (Status taken = watched[1].revents != 0 ? take_reply() : Status(); !taken) return taken;
    }
    return {};
  }

 private:
  Status send_next_command() {
    const TimePoint now = SteadyClock().now();
    if (is_waiting_) {
      is_overdue_ = now - sent_at_ > kSlowAnswer;
      if (is_overdue_) view_.set_notice("The browser does not answer, so these figures are old.");
      return {};
    }
    if (commands_.empty() && now >= next_update_) commands_.emplace_back(kListProcesses);
    if (commands_.empty()) return {};
    is_waiting_ = true;
    sent_at_ = now;
    return browser_.send(commands_.front());
  }

  int wait_ms() const {
    const Duration left = is_waiting_ ? kUpdateInterval : next_update_ - SteadyClock().now();
    return std::max(0, static_cast<int>(to_milliseconds(left)) + 1);
  }

  void take_keys() {
    while (const std::optional<std::string> key = terminal_.take_key()) {
      const Request request = key->empty() ? Request() : view_.press(*key);
      has_quit_ = has_quit_ || request.quit;
      if (std::optional<std::string> command = command_for(request)) commands_.push_back(std::move(*command));
    }
  }

  Status take_reply() {
    const Result<std::string> line = browser_.read_reply(kSlowAnswer);
    if (!line) return line.error();
    const Result<boost::json::object> reply = parse_json_object(*line);
    if (!is_waiting_ || !reply) return fail("the browser sent something that is not a reply");

    const TimePoint now = SteadyClock().now();
    const bool is_listing = commands_.front() == kListProcesses;
    commands_.pop_front();
    is_waiting_ = false;
    // Measuring many processes is work for the browser, so it gets at least as long again to rest.
    next_update_ =
        is_listing && !is_overdue_ ? std::max(sent_at_ + kUpdateInterval, now + (now - sent_at_)) : now;
    if (std::exchange(is_overdue_, false)) view_.set_notice("");
    if (!flag_of(*reply, "ok")) {
      view_.set_notice(text_of(*reply, "error"));
    } else if (is_listing) {
      view_.update(*reply, now);
    }
    return {};
  }

  ControlClient& browser_;
  const Terminal& terminal_;
  TaskView view_;
  std::deque<std::string> commands_;  // The first is with the browser, if we are waiting.
  bool is_waiting_ = false;
  bool is_overdue_ = false;
  bool has_quit_ = false;
  TimePoint sent_at_;
  TimePoint next_update_;
};

}  // namespace

Status run_live_view(ControlClient& browser) {
  // Ctrl-C is one more way to quit. Left to ncurses, it would exit as if we had failed.
  std::signal(SIGINT, [](int) { was_interrupted = 1; });
  const Result<std::unique_ptr<Terminal>> terminal = Terminal::open();
  if (!terminal) return terminal.error();
  return LiveView(browser, **terminal).run();
}

}  // namespace bulkhead::task_manager
