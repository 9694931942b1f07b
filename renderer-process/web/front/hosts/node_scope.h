// The global of a script file under `--loop=node`: Node's scheduling, and none of its modules.
#pragma once

#include "renderer-process/web/page/frames/frame_scope.h"

namespace bulkhead::web {

class NodeScope final : public FrameScope {
 public:
  BULKHEAD_INTERFACE("NodeGlobal", &GlobalScope::own_interface)

  NodeScope(Agent& agent, NetworkClient& network, Environment environment)
      : FrameScope(agent, network, std::move(environment)) {}

  void start(const msg::DocumentContent& content) override;

  // As in Node, an exception or a rejection that nothing handles ends the program, before any other task.
  void report_unhandled(msg::ProblemKind kind, const js::ErrorReport& report) override;
  loop::Priority rejection_report_priority() const override { return loop::Priority::input; }
  bool can_run_script() const override { return !has_failed_ && FrameScope::can_run_script(); }

 private:
  bool has_failed_ = false;
};

}  // namespace bulkhead::web
