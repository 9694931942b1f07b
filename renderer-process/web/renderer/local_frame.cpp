#include "renderer-process/web/renderer/local_frame.h"

#include "renderer-process/web/hosts/node_scope.h"
#include "renderer-process/web/hosts/wsh_scope.h"

namespace bulkhead::web {
namespace {

js::Root<FrameScope> create_scope(Agent& agent, const Environment& environment, Window::Settings settings) {
  if (environment.is_script_file && agent.profile() == msg::LoopProfile::node) {
    return GlobalScope::create<NodeScope>(kNodeScript, agent, environment);
  }
  if (environment.is_script_file && agent.profile() == msg::LoopProfile::wsh) {
    return GlobalScope::create<WshScope>(kWshScript, agent, environment);
  }
  return GlobalScope::create<Window>(kWindow, agent, environment, std::move(settings));
}

}  // namespace

LocalFrame::LocalFrame(Agent& agent, const Environment& environment, const msg::DocumentContent& content,
                       Window::Settings settings)
    : scope_(create_scope(agent, environment, std::move(settings))), queries_(*scope_) {
  const js::RealmScope realm(*scope_);
  scope_->start(content);
}

LocalFrame::~LocalFrame() {
  scope_->shut_down();
  scope_->agent().collect_when_quiet();
}

}  // namespace bulkhead::web
