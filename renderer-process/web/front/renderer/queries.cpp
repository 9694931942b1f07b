#include "renderer-process/web/front/renderer/queries.h"

#include <algorithm>
#include <utility>

#include "common/text.h"
#include "renderer-process/encoding/decoder.h"
#include "renderer-process/js/built_ins.h"
#include "renderer-process/js/convert.h"
#include "renderer-process/js/dynamic_code.h"
#include "renderer-process/web/leaves/dom/node_mixins.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/widget/pointing.h"
#include "renderer-process/web/page/widget/widgets.h"

namespace bulkhead::web {
namespace {

// A condition is checked after each task, and this often besides, in case it depends only on the clock.
constexpr Duration kConditionPollPeriod = std::chrono::milliseconds(50);

constexpr std::size_t kMostPendingLines = 1000;

}  // namespace

Queries::Queries(FrameScope& scope, Widgets& widgets) : scope_(scope), widgets_(widgets) {}

void Queries::ask(QueryId id, const msg::Question& question) {
  std::visit([&](const auto& each) { start(id, each); }, question);
}

void Queries::cancel(QueryId id) {
  conditions_.erase(id);
  waiting_for_idle_.erase(id);
}

js::Source Queries::source_of(const std::string& script) const {
  return {encoding::decode(script), "eval", scope_.base_url().href()};
}

// The question's exception is its answer, and not the page's problem.
void Queries::run_or_fail(QueryId id, const std::function<void()>& steps) {
  js::run_script([&] {
    try {
      steps();
    } catch (const js::Exception& exception) {
      refuse(id, js::describe(exception).message);
    }
  });
}

void Queries::start(QueryId id, const msg::Evaluate& question) {
  scope_.shell_tasks().post(
      {.source = loop::TaskSource::shell, .name = "eval", .steps = [this, id, question] {
         run_or_fail(id, [&] {
           const js::UserScriptScope from_user;
           const js::Value result = js::evaluate(source_of(question.script));
           js::Promise::resolved_with(result).then(
               [this, id](const js::Value& value) { run_or_fail(id, [&] { answer(id, value); }); },
               [this, id](const js::Value& error) { refuse(id, js::describe({error}).message); });
         });
       }});
}

void Queries::start(QueryId id, const msg::WaitUntilTruthy& question) {
  scope_.shell_tasks().post({.source = loop::TaskSource::shell, .name = "wait", .steps = [this, id] {
                               if (conditions_.contains(id))
                                 run_or_fail(id, [&] { js::check_syntax(conditions_.at(id).script); });
                             }});
  conditions_[id] = {source_of(question.script)};
}

void Queries::check_conditions() {
  if (conditions_.empty()) return;
  for (auto next = conditions_.begin(); next != conditions_.end();) {
    const QueryId id = next->first;
    if (!next->second.is_awaiting_promise) js::run_script([&] { check_condition(id); });
    next = conditions_.upper_bound(id);
  }
  poll_conditions();
}

void Queries::check_condition(QueryId id) {
  const auto settle = [this, id](const js::Value& result) {
    if (!conditions_.contains(id)) return;
    conditions_.at(id).is_awaiting_promise = false;
    if (result.to_boolean()) run_or_fail(id, [&] { answer(id, result); });
  };
  try {
    const js::UserScriptScope from_user;
    const js::Value result = js::evaluate(js::Source(conditions_.at(id).script));
    if (js::built_in_type(result) != js::BuiltInType::promise) return settle(result);
    if (conditions_.contains(id)) conditions_.at(id).is_awaiting_promise = true;
    js::Promise(result).then(settle, [settle](const js::Value& /*error*/) { settle({}); });
  } catch (const js::Exception& exception) {
    // Otherwise it is just not true yet: what it looks at may not exist so far.
    if (exception.is_termination) throw;
  }
}

void Queries::poll_conditions() {
  loop::TaskGroup& tasks = scope_.shell_tasks();
  tasks.cancel(poll_);
  if (conditions_.empty()) return;
  poll_ = tasks.post(
      {.source = loop::TaskSource::shell, .name = "wait", .delay = kConditionPollPeriod, .steps = [] {}});
}

void Queries::start(QueryId id, const msg::WaitUntilIdle& /*question*/) {
  waiting_for_idle_.insert(id);
  scope_.environment().activity->watch();
  answer_if_idle();
}

void Queries::answer_if_idle() {
  if (!scope_.has_loaded() || !scope_.environment().activity->is_idle()) return;
  for (const QueryId id : std::exchange(waiting_for_idle_, {})) {
    answer_with_null(id);
  }
}

void Queries::start(QueryId id, const msg::ListPendingWork& /*question*/) {
  std::vector<std::string> lines = scope_.describe_pending_work();
  lines.resize(std::min(lines.size(), kMostPendingLines));
  const js::RealmScope realm(scope_);
  js::report_exceptions([&] { answer(id, js::to_js(lines)); });
}

void Queries::start(QueryId id, const msg::LocateElement& question) {
  auto* window = js::as<Window>(&scope_);
  if (window == nullptr) return refuse(id, "a script file has no elements");
  const std::string selector = encoding::decode(question.selector);
  const auto locate = [this, id, window, selector] {
    const js::Root<dom::Element> element = query_selector(window->document(), selector);
    if (!element) return refuse(id, "no element matches " + selector);
    const Result<Point> point = point_to_click(*window, *element);
    if (!point) return refuse(id, fmt::format("cannot click {}: {}", selector, point.error().message));
    scope_.environment().send(msg::QueryAnswered{id, fmt::format("[{},{}]", point->x, point->y)});
  };
  scope_.shell_tasks().post({.source = loop::TaskSource::shell,
                             .name = "find " + shorten(selector, 60),
                             .priority = loop::Priority::input,
                             .steps = [this, id, locate] { run_or_fail(id, locate); }});
}

void Queries::start(QueryId id, const msg::Paint& /*question*/) {
  const bool has_painted = widgets_.paint(scope_.environment().document);
  has_painted ? answer_with_null(id) : refuse(id, "it has nothing to show");
}

void Queries::start(QueryId id, const msg::Ping& /*question*/) {
  answer_with_null(id);
}

// The renderer has done the reviewing, which is not any one document's.
void Queries::start(QueryId id, const msg::ReviewMemory& /*question*/) {
  answer_with_null(id);
}

void Queries::start(QueryId id, const msg::RunBeforeUnload& /*question*/) {
  scope_.shell_tasks().post(
      {.source = loop::TaskSource::navigation, .name = "fire beforeunload", .steps = [this, id] {
         auto* window = js::as<Window>(&scope_);
         answer(id, js::to_js(window == nullptr || window->confirm_unload()));
       }});
}

void Queries::answer(QueryId id, const js::Value& result) {
  std::string json = js::to_json(result);
  if (json.size() > msg::kLongestText)
    return refuse(id, fmt::format("the result is larger than {} MiB", msg::kLongestText >> 20));
  cancel(id);
  scope_.environment().send(msg::QueryAnswered{id, std::move(json)});
}

void Queries::answer_with_null(QueryId id) {
  scope_.environment().send(msg::QueryAnswered{id, "null"});
}

void Queries::refuse(QueryId id, const std::string& cause) {
  cancel(id);
  scope_.environment().send(msg::QueryFailed{id, shorten(cause, msg::kLongestText)});
}

}  // namespace bulkhead::web
