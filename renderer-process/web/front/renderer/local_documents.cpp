#include "renderer-process/web/front/renderer/local_documents.h"

#include "renderer-process/web/front/hosts/node_scope.h"
#include "renderer-process/web/front/hosts/wsh_scope.h"
#include "renderer-process/web/leaves/page-state/page_state.h"
#include "renderer-process/web/page/local-window/local_window.h"
#include "renderer-process/web/page/widget/widgets.h"
#include "renderer-process/web/services/storage/storage_client.h"
#include "renderer-process/web/values/timing/performance.h"

namespace bulkhead::web {
namespace {

// Listeners may run only within a task, and the browser's orders come between tasks.
void fire_unload_events(Window& window) {
  if (window.agent().loop().current_task() != nullptr) return window.fire_unload_events();
  window.tasks().run_now({.source = loop::TaskSource::navigation,
                          .name = "unload the document",
                          .steps = [&window] { window.fire_unload_events(); }});
}

}  // namespace

LocalDocument::LocalDocument(FrameScope& global, Widgets& widgets) : scope(global), queries(*scope, widgets) {
  scope->set_after_task([this] {
    if (window() != nullptr && !scope->is_shut_down()) update_page_state(*window());
    queries.check_conditions();
  });
}

LocalDocument* LocalDocuments::find(DocumentId id) const {
  const auto found = documents_.find(id);
  return found == documents_.end() ? nullptr : found->second.get();
}

Window* LocalDocuments::find_window(DocumentId id) const {
  const LocalDocument* document = find(id);
  return document == nullptr ? nullptr : document->window();
}

std::vector<Window*> LocalDocuments::windows() const {
  std::vector<Window*> windows;
  for (const auto& [id, document] : documents_) {
    if (Window* window = document->window()) windows.push_back(window);
  }
  return windows;
}

std::vector<LocalDocument*> LocalDocuments::within(Frame& root) const {
  std::vector<LocalDocument*> documents;
  for (const js::Root<Frame>& frame : root.subtree()) {
    if (LocalDocument* document = find(frame->document)) documents.push_back(document);
  }
  return documents;
}

void LocalDocuments::cancel_query(QueryId id) {
  for (const auto& [document_id, document] : documents_) {
    document->queries.cancel(id);
  }
}

js::Root<FrameScope> LocalDocuments::commit(const msg::CommitNavigation& commit) {
  const js::Root<Frame> frame = frames_.find(commit.frame);
  const js::Root<Window> previous = frame ? frame->window : nullptr;
  const TimePoint unload_start = agent_.loop().now();
  if (frame) frames_.empty(*frame);
  const TimePoint unload_end = agent_.loop().now();
  if (!frame || frame->is_removed) {
    browser_.ui.send(msg::DocumentUnloaded{commit.document});
    return nullptr;
  }

  js::Root<FrameScope> scope = create(*frame, commit, commit.document);
  Window* window = frame->window;
  if (window == nullptr) return scope;

  if (previous && !previous->is_initial() && previous->is_same_origin(*window)) {
    DocumentTimes& times = Performance::of(*window).navigation()->document;
    times.unload_start = window->timestamp(unload_start);
    times.unload_end = window->timestamp(unload_end);
  }
  // The standard keeps the whole of a blank first window. What pages rely on is its listeners.
  if (previous && previous->is_initial() && previous->is_same_origin(*window))
    window->take_listeners_of(*previous);
  const Frame* creator = frame->parent != nullptr ? frame->parent : frame->opener;
  if (commit.url.scheme() == "about" && creator != nullptr && creator->window != nullptr)
    window->document().inherited_base_url = creator->window->base_url();
  if (std::holds_alternative<msg::SrcdocContent>(commit.content) && frame->parent->window != nullptr)
    window->fetcher().inherit_referrer(frame->parent->window->fetcher().referrer());
  return scope;
}

void LocalDocuments::create_blank(Frame& frame, const msg::CommitNavigation& commit, Window& creator) {
  const DocumentId token = creator.environment().token;
  static_cast<LocalWindow&>(*create(frame, commit, token)).start_as_initial(creator.base_url());
  const bool is_popup = frame.parent == nullptr;
  if (is_popup) browser_.storage.copy_session(token, commit.document);
}

js::Root<FrameScope> LocalDocuments::create(Frame& frame, const msg::CommitNavigation& commit,
                                            DocumentId token) {
  js::Root<FrameScope> scope = create_scope(frame, commit, token);
  documents_[commit.document] = std::make_unique<LocalDocument>(*scope, widgets_);
  frame.set_document(commit.document, js::as<Window>(scope.get()));
  if (frame.window != nullptr) widgets_.add(*frame.window, commit.viewport);
  return scope;
}

js::Root<FrameScope> LocalDocuments::create_scope(Frame& frame, const msg::CommitNavigation& commit,
                                                  DocumentId token) {
  const auto send_from_any_thread = [&ui = browser_.ui,
                                     inbox = agent_.pump().inbox()](msg::FromRenderer message) {
    inbox->run_or_post([&ui, message = std::move(message)]() mutable { ui.send(std::move(message)); });
  };
  const Environment environment{.document = commit.document,
                                .token = token,
                                .url = commit.url,
                                .origin = commit.origin,
                                .is_script_file = std::holds_alternative<msg::ScriptContent>(commit.content),
                                .is_cross_origin_isolated = commit.is_cross_origin_isolated,
                                .is_secure_context = commit.is_secure_context,
                                .activity = activity_for(frame),
                                .explain = std::make_shared<std::atomic<msg::ExplainMode>>(commit.explain),
                                .send = send_from_any_thread};
  if (environment.is_script_file && agent_.profile() == msg::LoopProfile::node)
    return GlobalScope::create<NodeScope>(kNodeScript, agent_, browser_.network, environment);
  if (environment.is_script_file && agent_.profile() == msg::LoopProfile::wsh)
    return GlobalScope::create<WshScope>(kWshScript, agent_, browser_.network, environment);

  const js::Root<LocalWindow> window = GlobalScope::create<LocalWindow>(
      kWindow, agent_, environment, browser_, frames_, frame, commit, throttles_hidden_pages_);
  const js::RealmScope realm(*window);
  Performance::of(*window).set_navigation(*js::make<NavigationEntry>(commit.url.href(), commit.start.kind));
  window->set_up();
  return window;
}

// A tab's documents in one process can give each other work directly, so they are busy and idle together.
std::shared_ptr<loop::Activity> LocalDocuments::activity_for(Frame& frame) {
  if (const std::vector<LocalDocument*> others = within(frame.root()); !others.empty())
    return others.front()->scope->environment().activity;
  return std::make_shared<loop::Activity>([this, inbox = agent_.pump().inbox()] {
    inbox->post([this] {
      for (const auto& [id, document] : documents_) {
        document->queries.answer_if_idle();
      }
    });
  });
}

void LocalDocuments::unload(DocumentId id, const std::function<void()>& remove_children) {
  auto leaving = documents_.extract(id);
  if (Window* window = leaving ? leaving.mapped()->window() : nullptr) fire_unload_events(*window);
  remove_children();
  if (!leaving) return;
  widgets_.remove(id);
  end(std::move(leaving.mapped()));
}

// Stops the document now, and frees it between tasks, since one of its own scripts may be running.
void LocalDocuments::end(std::shared_ptr<LocalDocument> document) {
  FrameScope& scope = *document->scope;
  scope.shut_down();
  scope.environment().send(msg::DocumentUnloaded{scope.environment().document});
  agent_.after_waiting_tasks("free a document",
                             [ended = std::move(document)] { ended->scope->drop_roots(); });
  agent_.collect_when_quiet();
}

}  // namespace bulkhead::web
