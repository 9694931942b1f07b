// What every global object has in common, be it a window, a worker or the host of a script file.
// https://html.spec.whatwg.org/multipage/webappapis.html#windoworworkerglobalscope-mixin
//
// It is a cell, and belongs to its Agent's thread. Its members hold roots, so it is never collected until its
// owner has called drop_roots().
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "renderer-process/dom/event_target.h"
#include "renderer-process/js/realm.h"
#include "renderer-process/loop/timers.h"
#include "renderer-process/web/scope/agent.h"
#include "renderer-process/web/scope/environment.h"
#include "renderer-process/web/scope/exposure.h"
#include "renderer-process/web/scope/narrator.h"
#include "renderer-process/web/scope/rejection_tracker.h"

namespace bulkhead::web {

class ScopeInspector;

// A cell that can still fire events, and so is kept alive by its global: a running worker, a listening port.
class ActiveObject {
 public:
  virtual const js::Cell& as_cell() const = 0;

  // Asked during a collection. If not, its global lets go of it, and its destructor must call
  // remove_active().
  virtual bool can_still_fire_events() const { return true; }

  // Its global is shutting down. It must run no script.
  virtual void stop() = 0;

  // A line for a time-out's list, if it is keeping the page busy.
  virtual std::string describe_pending_work() const { return {}; }

 protected:
  ~ActiveObject() = default;
};

class GlobalScope : public dom::EventTarget, public js::RealmHost, private loop::TaskOwner {
 public:
  BULKHEAD_INTERFACE("GlobalScope", &EventTarget::own_interface)

  static GlobalScope& current();

  template <typename Scope, typename... Args>
  static js::Root<Scope> create(js::Exposure exposure, Agent& agent, Args&&... args) {
    auto owned = std::make_unique<Scope>(agent, std::forward<Args>(args)...);
    Scope& scope = *owned;
    js::create_realm(std::move(owned), scope,
                     exposure | (agent.profile() == msg::LoopProfile::classic ? kClassicLoop : 0));
    return scope;
  }

  void trace(js::Tracer& tracer) const override;

  Agent& agent() const { return agent_; }
  const Environment& environment() const { return environment_; }
  loop::TaskGroup& tasks() { return tasks_; }
  loop::Timers& timers() { return timers_; }
  Narrator& narrator() { return narrator_; }

  virtual Url base_url() const { return environment_.url; }
  Url parse_url(std::string_view relative) const;  // Throws a SyntaxError.

  // Milliseconds since this global began, no finer than Chromium gives them.
  double timestamp(TimePoint time) const;
  std::chrono::system_clock::time_point wall_time_origin() const { return wall_time_origin_; }

  // Null unless a DevTools client is attached.
  ScopeInspector* inspector() const { return inspector_; }
  void set_inspector(ScopeInspector* inspector) { inspector_ = inspector; }

  void add_active(ActiveObject& object) { active_objects_.insert(&object); }
  std::size_t active_object_count() const { return active_objects_.size(); }
  void remove_active(ActiveObject& object) { active_objects_.erase(&object); }

  // The line that is running, if `explain` will show it. Finding it costs time.
  loop::SourceLine line_to_explain() const {
    return is_explained() ? js::calling_line() : loop::SourceLine();
  }

  loop::TaskId queue_task(loop::TaskSource source, std::string name, std::function<void()> steps);

  // Runs a script that is not a module, and reports its exception.
  void run_classic_script(const js::Source& source);

  bool is_muted(const std::string& script_file) const { return muted_scripts_.contains(script_file); }

  // Calls a page's function, and reports its exception. `label` is what `explain` calls it.
  void run_callback(const char* label, const std::function<void()>& call);

  void print(msg::ConsoleLevel level, std::string_view text, bool is_inspected = false);
  void report_problem(msg::ProblemKind kind, std::string_view text);

  // Fires `error` here, and goes on to report_unhandled() unless a listener cancels it.
  void report_error(const js::ErrorReport& report, const js::Value& error);
  virtual void report_unhandled(msg::ProblemKind kind, const js::ErrorReport& report);
  virtual loop::Priority rejection_report_priority() const { return loop::Priority::user_visible; }

  virtual std::vector<std::string> describe_pending_work() const;

  // Runs in this global's realm, after each of its tasks.
  void set_after_task(std::function<void()> steps) { after_task_ = std::move(steps); }

  // Nothing new will happen here, though the running script may finish.
  virtual void cancel_all_work();
  void stop_active_objects();

  // The end: no script runs here any more. One that is running may have caused it, so its members stay
  // usable.
  virtual void shut_down();
  bool is_shut_down() const { return is_shut_down_; }

  // After shut_down(), and between tasks: lets go of all that would keep this global from being collected.
  virtual void drop_roots();

  bool can_run_script() const override { return !is_shut_down_; }
  bool is_cross_origin_isolated() const override { return environment_.is_cross_origin_isolated; }
  void report_exception(const js::Exception& exception) override;

 protected:
  // `explain_prefix` starts each of its lines in the output of `explain`.
  GlobalScope(Agent& agent, Environment environment, std::string explain_prefix);

  void set_time_origin(TimePoint earlier);  // A window's time counts from the start of its navigation.
  void set_url(Url url) { environment_.url = std::move(url); }
  virtual void on_long_task(TimePoint /*start*/, Duration /*duration*/) {}

 private:
  template <typename, typename, typename>
  friend class Supplement;

  js::Cell* find_supplement(const js::Interface& kind) const;
  bool is_explained() const { return *environment_.explain != msg::ExplainMode::off; }
  bool is_global() const override { return true; }
  void around_task(const loop::Task& task, const std::function<void()>& run) override;
  bool observes_microtasks() const override { return narrator_.tells_everything(); }
  void around_microtask(std::string_view kind, const std::function<void()>& run) override;
  void promise_rejected(const js::Promise& promise) override { rejections_.rejected(promise); }
  void rejection_handled(const js::Promise& promise) override { rejections_.handled(promise); }

  Agent& agent_;
  Environment environment_;
  TimePoint time_origin_;
  std::chrono::system_clock::time_point wall_time_origin_ = std::chrono::system_clock::now();
  loop::TaskGroup tasks_;
  loop::Timers timers_{tasks_};
  RejectionTracker rejections_{*this};
  Narrator narrator_;
  ScopeInspector* inspector_ = nullptr;  // One of the supplements.
  std::vector<std::pair<const js::Interface*, js::Cell*>> supplements_;
  std::set<ActiveObject*> active_objects_;
  std::set<std::string> muted_scripts_;
  std::function<void()> after_task_;
  bool is_reporting_error_ = false;
  bool is_shut_down_ = false;
};

}  // namespace bulkhead::web
