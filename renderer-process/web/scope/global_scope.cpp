#include "renderer-process/web/scope/global_scope.h"

#include <cmath>
#include <utility>

#include "common/text.h"
#include "renderer-process/web/scope/browser_events.h"
#include "renderer-process/web/scope/scope_inspector.h"

namespace bulkhead::web {

GlobalScope& GlobalScope::current() {
  return static_cast<GlobalScope&>(*js::current_global().cell());
}

GlobalScope::GlobalScope(Agent& agent, Environment environment, std::string explain_prefix)
    : agent_(agent),
      environment_(std::move(environment)),
      time_origin_(agent.loop().now()),
      tasks_(agent.loop(), *this, environment_.activity),
      narrator_(environment_, std::move(explain_prefix)) {}

void GlobalScope::trace(js::Tracer& tracer) const {
  EventTarget::trace(tracer);
  rejections_.trace(tracer);
  for (const auto& [kind, supplement] : supplements_) {
    tracer(supplement);
  }
  for (const ActiveObject* object : active_objects_) {
    if (object->can_still_fire_events()) tracer(&object->as_cell());
  }
}

js::Cell* GlobalScope::find_supplement(const js::Interface& kind) const {
  for (const auto& [existing_kind, supplement] : supplements_) {
    if (existing_kind == &kind) return supplement;
  }
  return nullptr;
}

Url GlobalScope::parse_url(std::string_view relative) const {
  Result<Url> url = Url::parse(relative, base_url());
  if (!url) throw js::dom_exception("SyntaxError", url.error().message);
  return std::move(*url);
}

void GlobalScope::set_time_origin(TimePoint earlier) {
  wall_time_origin_ -= std::exchange(time_origin_, earlier) - earlier;
}

double GlobalScope::timestamp(TimePoint time) const {
  return std::floor(to_milliseconds(time - time_origin_) * 10) / 10;
}

loop::TaskId GlobalScope::queue_task(loop::TaskSource source, std::string name, std::function<void()> steps) {
  return tasks_.post(
      {.source = source, .name = std::move(name), .queued_by = line_to_explain(), .steps = std::move(steps)});
}

void GlobalScope::around_task(const loop::Task& task, const std::function<void()>& run) {
  const js::RealmScope realm(*this);
  const TimePoint start = agent_.loop().now();
  Duration duration{};
  // Scripts' exceptions are reported where they happen. This is for the task's own, such as lack of memory.
  js::report_exceptions([&] {
    narrator_.around_task(
        task, [&] { return duration = agent_.measure_task([&] { js::report_exceptions(run); }); });
    if (duration > loop::kLongTask) on_long_task(start, duration);
    if (after_task_) agent_.measure_task(after_task_);
  });
}

void GlobalScope::around_microtask(std::string_view kind, const std::function<void()>& run) {
  narrator_.around_microtask(kind, run);
}

void GlobalScope::run_classic_script(const js::Source& source) {
  if (source.is_muted) muted_scripts_.insert(source.file);
  narrator_.around_step("script at " + describe({source.file, source.line}),
                        [&] { js::run_script([&] { js::evaluate(source); }); });
}

void GlobalScope::run_callback(const char* label, const std::function<void()>& call) {
  if (!narrator_.tells_everything()) {
    js::run_script(call);
    return;
  }
  narrator_.around_callback(label, [&] { js::run_script(call); });
}

void GlobalScope::print(msg::ConsoleLevel level, std::string_view text, bool is_inspected) {
  if (narrator_.tells_everything()) narrator_.note(fmt::format("console.{}: {}", enum_name(level), text));
  environment_.send(
      msg::ConsoleMessage{environment_.document, level, shorten(text, msg::kLongestText), is_inspected});
}

void GlobalScope::report_problem(msg::ProblemKind kind, std::string_view text) {
  narrator_.finish_line();
  environment_.send(msg::PageProblem{environment_.document, kind, shorten(text, msg::kLongestText)});
}

// https://html.spec.whatwg.org/multipage/webappapis.html#report-an-exception
void GlobalScope::report_exception(const js::Exception& exception) {
  js::ErrorReport report = js::describe(exception);
  report.is_muted = is_muted(report.file);
  report_error(report, exception.value);
}

void GlobalScope::report_error(const js::ErrorReport& report, const js::Value& error) {
  bool is_unhandled = true;
  // An exception in an `error` listener does not fire the event again.
  if (!is_reporting_error_) {
    const js::Root<dom::Event> event = make_error_event(report, error);
    is_reporting_error_ = true;
    is_unhandled = fire(*event);
    is_reporting_error_ = false;
  }
  if (!is_unhandled) return;
  if (inspector_ != nullptr) inspector_->on_unhandled(error, report, false);
  report_unhandled(msg::ProblemKind::uncaught_exception, report);
}

void GlobalScope::report_unhandled(msg::ProblemKind kind, const js::ErrorReport& report) {
  const std::string place = report.file.empty() ? "" : describe_place(report) + ": ";
  const bool is_rejection = kind == msg::ProblemKind::unhandled_rejection;
  report_problem(kind,
                 fmt::format("{}Uncaught {}{}", place, is_rejection ? "(in promise) " : "", report.message));
}

std::vector<std::string> GlobalScope::describe_pending_work() const {
  std::vector<std::string> lines;
  for (const loop::Task* task : tasks_.pending()) {
    if (task->keeps_page_busy) lines.push_back(task->name + describe_cause(task->queued_by));
  }
  for (const ActiveObject* object : active_objects_) {
    if (std::string line = object->describe_pending_work(); !line.empty()) lines.push_back(std::move(line));
  }
  return lines;
}

void GlobalScope::cancel_all_work() {
  tasks_.close();
  timers_.clear_all();
}

void GlobalScope::shut_down() {
  is_shut_down_ = true;
  js::queue_next_await();
  cancel_all_work();
  stop_active_objects();
}

void GlobalScope::drop_roots() {
  // Nothing counts a page's styles and boxes, which are now garbage. This much has them collected by the time
  // that the next page has gone too, unless the live heap is large enough to make collections dear.
  constexpr std::size_t kBytesOfTypicalPage = std::size_t{3} << 20;
  report_allocation(kBytesOfTypicalPage);
  narrator_.stop();
  after_task_ = nullptr;
}

void GlobalScope::stop_active_objects() {
  for (ActiveObject* object : std::exchange(active_objects_, {})) {
    object->stop();
  }
}

}  // namespace bulkhead::web
