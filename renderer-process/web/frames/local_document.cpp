#include "renderer-process/web/frames/local_document.h"

#include "renderer-process/web/frames/frame_registry.h"
#include "renderer-process/web/hosts/node_scope.h"
#include "renderer-process/web/hosts/wsh_scope.h"
#include "renderer-process/web/window/window.h"

namespace bulkhead::web {
namespace {

// A tab's documents in one process can give each other work directly, so they are busy and idle together.
std::shared_ptr<loop::Activity> activity_for(Agent& agent, FrameRegistry& frames, Frame& frame) {
  for (const js::Root<Frame>& other : frame.root().subtree()) {
    if (const LocalDocument* document = frames.find(other->document))
      return document->scope().environment().activity;
  }
  return std::make_shared<loop::Activity>([&frames, inbox = agent.pump().inbox()] {
    inbox->post([&frames] {
      for (const auto& [id, document] : frames.documents()) {
        document->queries().answer_if_idle();
      }
    });
  });
}

Environment environment_for(Agent& agent, FrameRegistry& frames, Frame& frame,
                            const msg::CommitNavigation& commit, DocumentId token) {
  const std::shared_ptr<loop::Inbox>& inbox = agent.pump().inbox();
  const auto send_from_any_thread = [&browser = frames.browser(), inbox](msg::FromRenderer message) {
    inbox->run_or_post(
        [&browser, message = std::move(message)]() mutable { browser.send(std::move(message)); });
  };
  return {.document = commit.document,
          .token = token,
          .url = commit.url,
          .origin = commit.origin,
          .is_script_file = std::holds_alternative<msg::ScriptContent>(commit.content),
          .activity = activity_for(agent, frames, frame),
          .explain = std::make_shared<std::atomic<msg::ExplainMode>>(commit.explain),
          .send = send_from_any_thread};
}

js::Root<FrameScope> create_scope(Agent& agent, FrameRegistry& frames, Frame& frame,
                                  const msg::CommitNavigation& commit, DocumentId token) {
  const Environment environment = environment_for(agent, frames, frame, commit, token);
  if (environment.is_script_file && agent.profile() == msg::LoopProfile::node) {
    return GlobalScope::create<NodeScope>(kNodeScript, agent, environment);
  }
  if (environment.is_script_file && agent.profile() == msg::LoopProfile::wsh) {
    return GlobalScope::create<WshScope>(kWshScript, agent, environment);
  }
  const js::Root<Window> window =
      GlobalScope::create<Window>(kWindow, agent, environment, frames, frame, commit);
  window->set_up();
  return window;
}

}  // namespace

LocalDocument::LocalDocument(Agent& agent, FrameRegistry& frames, Frame& frame,
                             const msg::CommitNavigation& commit, DocumentId token)
    : scope_(create_scope(agent, frames, frame, commit, token)), queries_(*scope_) {}

Window* LocalDocument::window() const {
  return js::as<Window>(scope_.get());
}

void LocalDocument::fire_unload_events() {
  Window* page = window();
  if (page == nullptr) return;
  if (page->agent().loop().current_task() != nullptr) return page->fire_unload_events();
  page->tasks().run_now({.source = loop::TaskSource::navigation,
                         .name = "unload the document",
                         .steps = [page] { page->fire_unload_events(); }});
}

void LocalDocument::end(std::unique_ptr<LocalDocument> document) {
  FrameScope& scope = document->scope();
  scope.shut_down();
  scope.environment().send(msg::DocumentUnloaded{scope.environment().document});
  scope.agent().after_waiting_tasks(
      "free a document", [ended = std::shared_ptr(std::move(document))] { ended->scope().drop_roots(); });
  scope.agent().collect_when_quiet();
}

}  // namespace bulkhead::web
