// Tells a global's run turn by turn, for `explain`. It belongs to the global's thread.
//
// Lines are sent as things happen, not at the end of a task, so a task that never ends is explained too.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "renderer-process/dom/event_target.h"
#include "renderer-process/js/entry_probe.h"
#include "renderer-process/js/exception.h"
#include "renderer-process/web/scope/environment.h"

namespace bulkhead::web {

inline constexpr std::size_t kLongestShownUrl = 500;

// The last part of a URL's path.
std::string short_name(std::string_view url);

// "page.html:12".
std::string describe(const loop::SourceLine& line);

// "http://a.test/page.html:12:5".
std::string describe_place(const js::ErrorReport& report);

// ", queued by page.html:12", or nothing if no script is to blame.
std::string describe_cause(const loop::SourceLine& line);

class Narrator final : public dom::DispatchObserver {
 public:
  using Steps = std::function<void()>;

  // `prefix` starts each line, to tell a worker's from the page's.
  Narrator(const Environment& environment, std::string prefix)
      : environment_(environment), prefix_(std::move(prefix)) {}

  bool tells_everything() const { return mode() == msg::ExplainMode::everything; }

  // `run` runs the task and returns how long it took.
  void around_task(const loop::Task& task, const std::function<Duration()>& run);
  void around_microtask(std::string_view kind, const Steps& run);
  void around_listener(const dom::Event& event, const Steps& call) override;

  // Something within a task, such as a script. What happens during it is indented.
  void around_step(const std::string& label, const Steps& run);

  // The same for a call into script, whose function and line are added to the label.
  void around_callback(const std::string& label, const Steps& run);

  void note(std::string_view text);

  // A script has asked for a measurement, and the page had to be laid out there and then.
  void note_forced_layout(Duration took);

  // Call it before printing anything that should follow the lines so far.
  void finish_line() { flush_heading(); }

  void stop() { probe_.reset(); }

 private:
  // What a nested task, in WScript.Sleep, must put back.
  struct Place {
    int depth = 0;
    int steps_told = 0;
  };

  msg::ExplainMode mode() const { return environment_.explain->load(std::memory_order_relaxed); }
  bool has_room_for_step();
  void indented(std::string heading, const Steps& run);
  void flush_heading(std::string_view suffix = {});
  void say(int depth, std::string_view text) const;

  const Environment& environment_;
  std::string prefix_;
  std::unique_ptr<js::EntryProbe> probe_;
  std::uint64_t tasks_run_ = 0;
  Place place_;
  std::optional<std::string> unsaid_heading_;  // Held back until we know more about it.
};

}  // namespace bulkhead::web
