#include "renderer-process/web/scope/narrator.h"

#include <utility>

#include "common/text.h"
#include "renderer-process/loop/event_loop.h"
#include "renderer-process/web/scope/inspect.h"

namespace bulkhead::web {
namespace {

// Keeps an endless chain of microtasks from flooding the terminal.
constexpr int kMostStepsPerTask = 500;

constexpr std::size_t kLongestName = 60;
constexpr std::size_t kLongestNote = 2000;

std::string describe_wait(const loop::Task& task, TimePoint now) {
  std::string text = fmt::format(", waited {:.1f} ms", to_milliseconds(now - task.queued_at));
  const bool was_held_up = task.due_at > task.queued_at && now - task.due_at >= std::chrono::milliseconds(2);
  if (was_held_up) text += fmt::format(" ({:.1f} ms late)", to_milliseconds(now - task.due_at));
  return text;
}

std::string describe_task(const loop::Task& task, std::uint64_t number) {
  const bool shows_priority = task.source == loop::TaskSource::posted_task;
  return fmt::format("task {} [{}{}] {}{}{}", number, enum_name(task.source),
                     shows_priority ? ", " + enum_name(task.priority) : "", task.name,
                     describe_cause(task.queued_by), describe_wait(task, SteadyClock().now()));
}

std::string describe_entry(const js::ScriptEntry& entry) {
  const std::string function = entry.function.empty() ? "" : entry.function + "() ";
  return fmt::format(" {}{}{}", function, entry.is_resumption ? "resumes after await at " : "at ",
                     describe(entry.line));
}

}  // namespace

std::string short_name(std::string_view url) {
  if (url.starts_with("data:") || url.starts_with("blob:")) return std::string(url.substr(0, 5)) + "...";
  const std::vector<std::string_view> parts = split(url.substr(0, url.find_first_of("?#")), "/");
  return shorten(parts.empty() ? url : parts.back(), kLongestName);
}

std::string describe(const loop::SourceLine& line) {
  return fmt::format("{}:{}", short_name(line.file), line.line);
}

std::string describe_place(const js::ErrorReport& report) {
  return fmt::format("{}:{}:{}", report.file.starts_with("data:") ? short_name(report.file) : report.file,
                     report.line, report.column);
}

std::string describe_cause(const loop::SourceLine& line) {
  return line.file.empty() ? "" : ", queued by " + describe(line);
}

void Narrator::around_task(const loop::Task& task, const std::function<Duration()>& run) {
  if (mode() == msg::ExplainMode::off) {
    if (place_.depth == 0) stop();
    run();
    return;
  }
  // The shell's own tasks are told only if they make something happen.
  const bool is_from_shell = task.source == loop::TaskSource::shell;
  const std::string heading = describe_task(task, is_from_shell ? tasks_run_ + 1 : ++tasks_run_);
  if (!tells_everything()) {
    const Duration took = run();
    if (took > loop::kLongTask)
      say(0, fmt::format("long {}, took {:.0f} ms", heading, to_milliseconds(took)));
    return;
  }

  flush_heading();
  const Place outer = std::exchange(place_, {.depth = place_.depth + 1});
  dom::DispatchObserver* const outer_observer = std::exchange(dom::dispatch_observer, this);
  unsaid_heading_ = heading;
  if (!is_from_shell) flush_heading();

  const Duration took = run();
  if (took > loop::kLongTask)
    note(fmt::format("a long task: it held the thread for {:.0f} ms", to_milliseconds(took)));
  if (is_from_shell && !unsaid_heading_) ++tasks_run_;
  unsaid_heading_.reset();
  dom::dispatch_observer = outer_observer;
  place_ = outer;
}

void Narrator::around_microtask(std::string_view kind, const Steps& run) {
  if (!tells_everything()) return run();
  around_callback(fmt::format("microtask ({})", kind), run);
}

void Narrator::around_listener(const dom::Event& event, const Steps& call) {
  around_callback(fmt::format("\"{}\" listener on {}", shorten(event.type, kLongestName),
                              describe_cell(*event.current_target)),
                  call);
}

void Narrator::around_step(const std::string& label, const Steps& run) {
  if (!has_room_for_step()) return run();
  indented(label, [&] {
    flush_heading();
    run();
  });
}

void Narrator::around_callback(const std::string& label, const Steps& run) {
  if (!has_room_for_step()) return run();
  if (!probe_) probe_ = std::make_unique<js::EntryProbe>();
  indented(label, [&] {
    probe_->watch(run, [this](const js::ScriptEntry& entry) { flush_heading(describe_entry(entry)); });
    flush_heading(" that runs no script");
  });
}

bool Narrator::has_room_for_step() {
  if (!tells_everything() || place_.steps_told > kMostStepsPerTask) return false;
  if (++place_.steps_told <= kMostStepsPerTask) return true;
  note(fmt::format("... this task goes on; only its first {} steps are told", kMostStepsPerTask));
  return false;
}

void Narrator::indented(std::string heading, const Steps& run) {
  flush_heading();
  unsaid_heading_ = std::move(heading);
  ++place_.depth;
  try {
    run();
  } catch (...) {
    --place_.depth;
    throw;
  }
  --place_.depth;
}

void Narrator::flush_heading(std::string_view suffix) {
  if (unsaid_heading_)
    say(place_.depth - 1, *std::exchange(unsaid_heading_, std::nullopt) + std::string(suffix));
}

void Narrator::note_forced_layout(Duration took) {
  if (mode() == msg::ExplainMode::off) return;
  const std::string text =
      fmt::format("forced layout at {}, took {:.1f} ms", describe(js::calling_line()), to_milliseconds(took));
  if (tells_everything()) return note(text);
  say(0, text);
}

void Narrator::note(std::string_view text) {
  if (!tells_everything()) return;
  flush_heading();
  const std::string shortened = shorten(text, kLongestNote);
  for (const std::string_view line : split(shortened, "\n")) {
    say(place_.depth, line);
  }
}

void Narrator::say(int depth, std::string_view text) const {
  environment_.send(
      msg::Explanation{environment_.document, fmt::format("{}{:{}}{}", prefix_, "", depth * 2, text)});
}

}  // namespace bulkhead::web
