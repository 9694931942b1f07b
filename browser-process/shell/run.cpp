#include "browser-process/shell/run.h"

#include "browser-process/commands/text_rendering.h"
#include "common/durations.h"
#include "common/json/json_reader.h"
#include "common/overloaded.h"

namespace bulkhead {
namespace {

// After a time-out, a renderer that is between tasks answers well within this.
constexpr auto kLastWords = std::chrono::seconds(1);

// A screenshot gets this long even after a shorter time-out.
constexpr auto kLongestDrawing = std::chrono::seconds(10);

// The two properties that --dump-dom prints.
constexpr std::string_view kDocumentParts = "[document.doctype?.name, document.documentElement?.outerHTML]";

// The elements of the array in a reply. Any that is not a string is empty.
std::vector<std::string> strings_in(const reply::Value& value) {
  const Result<boost::json::value> parsed = parse_json(value.json);
  std::vector<std::string> strings;
  if (!parsed || !parsed->is_array()) return strings;
  for (const boost::json::value& element : parsed->get_array()) {
    strings.emplace_back(element.is_string() ? std::string_view(element.get_string()) : std::string_view());
  }
  return strings;
}

}  // namespace

void Run::start() {
  auto prepared = prepare_run_target(options_, loop(), context().options.folder);
  if (const auto* unusable = std::get_if<UnusableTarget>(&prepared)) {
    return exit_with(unusable->outcome, unusable->error);
  }
  target_ = std::get<RunTarget>(std::move(prepared));

  events_ = context().commands.on_event([this](const TabEvent& event) { on_event(event); });
  deadline_.start(context().options.timeout, [this] { time_out(); });
  const command::Open open{
      .url = target_.url,
      .settings = {.explain = options_.explain, .accepts_dialogs = true, .stays_visible = true},
      .is_script = target_.is_script,
      .waits_for_load = false};
  execute(open, [this](const Reply& reply) {
    tab_ = std::get<reply::Page>(reply).tab.id;
    wait_until_done();
  });
}

void Run::wait_until_done() {
  const auto on_reply = [this](const Reply& reply) {
    if (const auto* failure = std::get_if<reply::Failure>(&reply)) return give_up(failure->cause);
    finish(Outcome::done);
  };
  if (options_.until_console) return;
  if (options_.check) return execute(command::Ask{tab_, msg::WaitUntilTruthy{*options_.check}}, on_reply);
  if (options_.wait_until == WaitUntil::load) return execute(command::AwaitLoad{tab_}, on_reply);
  execute(command::Ask{tab_, msg::WaitUntilIdle{}}, on_reply);
}

void Run::on_event(const TabEvent& event) {
  if (const auto* download = std::get_if<event::Download>(&event.what)) return on_download(*download);
  if (const auto* notice = std::get_if<event::Notice>(&event.what)) return complain(notice->text);
  if (tab_ && event.tab != tab_) return on_popup_event(event);
  std::visit(Overloaded{
                 [this](const event::Console& line) { on_console(line); },
                 [this](const event::Problem& problem) { on_problem(problem); },
                 [this](const event::Narration& narration) { print_line(Stream::err, narration.text); },
                 [this](const event::Dialog& dialog) { print_line(Stream::err, describe_dialog(dialog)); },
                 [this](const event::Committed& committed) { on_committed(committed); },
                 [this](const event::LoadFailed& failure) { give_up(failure.cause); },
                 [this](const event::Crashed& crash) { give_up(crash.cause); },
                 [](const auto&) {},
             },
             event.what);
}

// A popup is another page, so what it says is not the page's output, and cannot end the run.
void Run::on_popup_event(const TabEvent& event) {
  const auto print = [&](std::string_view text) {
    print_for(event.tab, Stream::err, fmt::format("[tab {}] {}\n", event.tab.value, text));
  };
  std::visit(Overloaded{
                 [&](const event::Console& line) { print(line.text); },
                 [&](const event::Problem& problem) { print(problem.text); },
                 [&](const event::Dialog& dialog) { print(describe_dialog(dialog)); },
                 [&](const event::LoadFailed& failure) { print(failure.cause); },
                 [&](const event::Crashed& crash) { print(crash.cause); },
                 [](const auto&) {},
             },
             event.what);
}

void Run::on_console(const event::Console& line) {
  if (line.level < msg::ConsoleLevel::warn) {
    print_line(Stream::out, line.text);
  } else if (!line.is_narrated) {
    print_line(Stream::err, line.text);
  }
  if (line.text == options_.until_console) finish(Outcome::done);
}

void Run::on_problem(const event::Problem& problem) {
  if (!problem.is_narrated) print_line(Stream::err, problem.text);
  if (!hosts_pages(loop())) return finish(Outcome::failed);  // Those hosts stop at the first error.
  const bool script_threw = target_.is_script && problem.kind != msg::ProblemKind::unhandled_rejection;
  if (options_.strict || script_threw) has_erred_ = true;
}

void Run::on_committed(const event::Committed& committed) {
  has_committed_ = true;
  if (committed.http_status < 400) return;
  complain(fmt::format("{} answered with status {}", committed.url.href(), committed.http_status));
  if (options_.strict) has_erred_ = true;
}

void Run::on_download(const event::Download& download) {
  if (download.state == event::DownloadState::started) {
    target_is_download_ |= !has_committed_;
    ++running_downloads_;
    return;
  }
  print_line(Stream::err, describe_download(download));
  if (download.state == event::DownloadState::failed && (options_.strict || target_is_download_))
    has_erred_ = true;
  if (--running_downloads_ == 0 && awaits_only_downloads_) finish(Outcome::done);
}

void Run::time_out() {
  stop_listening();
  std::string awaited = options_.wait_until == WaitUntil::load ? "the load event" : "the page to be idle";
  if (options_.until_console) awaited = fmt::format("the line \"{}\"", *options_.until_console);
  if (options_.check) awaited = fmt::format("`{}` to be truthy", *options_.check);
  if (awaits_only_downloads_) awaited = "a download to finish";
  complain(
      fmt::format("timed out after {}, waiting for {}", format_duration(context().options.timeout), awaited));

  execute(command::ListTabs{},
          [this](const Reply& reply) { list_pending_work(std::get<reply::Tabs>(reply).tabs.front()); });
}

void Run::list_pending_work(const TabInfo& tab) {
  if (tab.navigating_to) print_line(Stream::err, "  no response from " + tab.navigating_to->href());
  if (tab.navigating_to && tab.pid == 0) return context().exit(Outcome::timed_out);

  const auto on_reply = [this, is_navigating = tab.navigating_to.has_value()](const Reply& reply) {
    const auto* value = std::get_if<reply::Value>(&reply);
    if (value == nullptr) {
      print_line(Stream::err, "  the main thread is busy: a script or a chain of microtasks has not ended");
      return save_screenshot_and_exit(Outcome::timed_out);
    }
    const std::vector<std::string> pending = strings_in(*value);
    if (pending.empty() && !is_navigating) print_line(Stream::err, "  nothing is pending");
    for (const std::string& work : pending) {
      print_line(Stream::err, "  " + work);
    }
    finish(Outcome::timed_out);
  };
  execute(command::Ask{tab_, msg::ListPendingWork{}}, on_reply, kLastWords);
}

void Run::give_up(const std::string& cause) {
  stop_listening();
  exit_with(Outcome::failed, Error{cause});
}

void Run::finish(Outcome outcome) {
  awaits_only_downloads_ = outcome == Outcome::done && running_downloads_ > 0;
  if (awaits_only_downloads_) return;
  stop_listening();
  if (outcome == Outcome::done && has_erred_) outcome = Outcome::failed;
  if (options_.dump_dom) return dump_dom(outcome);
  save_screenshot_and_exit(outcome);
}

void Run::dump_dom(Outcome outcome) {
  const auto on_reply = [this, outcome](const Reply& reply) {
    if (const auto* failure = std::get_if<reply::Failure>(&reply)) {
      return exit_with(outcome == Outcome::done ? Outcome::failed : outcome,
                       fail("cannot print the document: {}", failure->cause));
    }
    std::vector<std::string> parts = strings_in(std::get<reply::Value>(reply));
    parts.resize(2);
    if (!parts[0].empty()) print_line(Stream::out, fmt::format("<!DOCTYPE {}>", parts[0]));
    print_line(Stream::out, parts[1]);
    save_screenshot_and_exit(outcome);
  };
  execute(command::Ask{tab_, msg::Evaluate{std::string(kDocumentParts)}}, on_reply,
          std::max<Duration>(context().options.timeout, kLastWords));
}

void Run::save_screenshot_and_exit(Outcome outcome) {
  if (!options_.screenshot) return context().exit(outcome);
  const auto on_reply = [this, outcome](const Reply& reply) {
    const auto* failure = std::get_if<reply::Failure>(&reply);
    if (failure == nullptr) return context().exit(outcome);
    exit_with(outcome == Outcome::done ? Outcome::failed : outcome,
              fail("cannot save the screenshot: {}", failure->cause));
  };
  execute(command::Screenshot{tab_, context().options.folder / *options_.screenshot}, on_reply,
          std::max<Duration>(context().options.timeout, kLongestDrawing));
}

// Nothing that the page says from here on is printed, so nothing needs to hold it back.
void Run::stop_listening() {
  events_.reset();
  pending_.reset();
  deadline_.cancel();
  context().commands.resume_events();
}

void Run::print_line(Stream stream, const std::string& text) {
  print_for(events_ ? tab_ : TabId{}, stream, text + "\n");
}

void Run::execute(const Command& command, ReplyHandler handler, std::optional<Duration> timeout) {
  pending_ = context().commands.execute(command, {std::move(handler), timeout});
}

}  // namespace bulkhead
