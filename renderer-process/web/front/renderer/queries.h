// Answers the browser's questions about one document: `eval`, `wait`, `click`, and whether it is idle.
// It belongs to the main thread.
#pragma once

#include <map>
#include <set>
#include <string>

#include "renderer-process/web/page/frames/frame_scope.h"

namespace bulkhead::web {

class Widgets;

class Queries {
 public:
  Queries(FrameScope& scope, Widgets& widgets);

  void ask(QueryId id, const msg::Question& question);
  void cancel(QueryId id);
  void check_conditions();  // After each task.

  // Call it when the page's Activity has dropped to nothing.
  void answer_if_idle();

 private:
  struct Condition {
    js::Source script;
    bool is_awaiting_promise = false;
  };

  void start(QueryId id, const msg::Evaluate& question);
  void start(QueryId id, const msg::WaitUntilTruthy& question);
  void start(QueryId id, const msg::WaitUntilIdle& question);
  void start(QueryId id, const msg::ListPendingWork& question);
  void start(QueryId id, const msg::LocateElement& question);
  void start(QueryId id, const msg::Paint& question);
  void start(QueryId id, const msg::Ping& question);
  void start(QueryId id, const msg::ReviewMemory& question);
  void start(QueryId id, const msg::RunBeforeUnload& question);

  js::Source source_of(const std::string& script) const;
  void run_or_fail(QueryId id, const std::function<void()>& steps);
  void check_condition(QueryId id);
  void poll_conditions();
  void answer(QueryId id, const js::Value& result);
  void answer_with_null(QueryId id);
  void refuse(QueryId id, const std::string& cause);

  FrameScope& scope_;
  Widgets& widgets_;
  std::map<QueryId, Condition> conditions_;
  std::set<QueryId> waiting_for_idle_;
  loop::TaskId poll_;
};

}  // namespace bulkhead::web
