#include "browser-process/tabs/document_host.h"

#include "browser-process/tabs/document_tokens.h"
#include "browser-process/tabs/navigation_delegate.h"
#include "browser-process/tabs/page_states.h"
#include "browser-process/tabs/tab.h"
#include "browser-process/tabs/view_delegate.h"
#include "common/url/url_rewriting.h"
#include "ipc/policies/policy_container.h"

namespace bulkhead {
namespace {

constexpr std::size_t kLongestTitle = 4096;  // As in Chromium.

std::string bytes_of(const HistoryState& state) {
  return state ? *state : "";
}

}  // namespace

DocumentHost::DocumentHost(Frame& frame, DocumentSetup setup, const Collaborators& collaborators,
                           NavigationDelegate& navigator)
    : frame_(frame),
      collaborators_(collaborators),
      navigator_(navigator),
      setup_(std::move(setup)),
      source_{site_instance(), frame.id(), origin(),
              frame.parent() != nullptr ? frame.parent()->document()->top_level_site() : principal().site} {
  renderer().add_document(id(), *this);
}

DocumentHost::~DocumentHost() {
  close_dialog();
  collaborators_.views.on_document_gone(id());
  renderer().remove_document(id());
  if (!is_unloading_) collaborators_.tokens.revoke(id());
}

void DocumentHost::retire(std::unique_ptr<DocumentHost> document) {
  if (!document || !document->listens_for_unload()) return;
  document->is_unloading_ = true;
  UnloadingDocuments& unloading = document->collaborators_.unloading;
  const TabId tab = document->tab().id();
  const DocumentId id = document->id();
  const MessageSource source = document->source_;
  document.reset();
  unloading.keep(tab, id, source);
}

PlacementReason DocumentHost::placement_reason() const {
  const Frame* parent = frame_.parent();
  if (parent == nullptr || parent->document()->site_instance() != site_instance())
    return site_instance()->reason();
  const bool isolates = renderer().lock()->scope != ProcessLock::Scope::any;
  return isolates ? PlacementReason::same_site_instance : PlacementReason::same_group;
}

bool DocumentHost::is_local_root() const {
  return frame_.parent() == nullptr || &frame_.parent()->document()->renderer() != &renderer();
}

const DocumentHost* DocumentHost::dialog_holding_renderer() const {
  for (const DocumentListener* listener : renderer().documents()) {
    const auto* other = dynamic_cast<const DocumentHost*>(listener);
    if (other != nullptr && other->dialog()) return other;
  }
  return nullptr;
}

bool DocumentHost::listens_before_unload() const {
  return listeners_.before_unload && renderer().is_usable() && !renderer().is_hung();
}

bool DocumentHost::listens_for_unload() const {
  return listeners_.unload && renderer().is_usable() && !renderer().is_hung();
}

void DocumentHost::commit(msg::DocumentContent content) {
  if (const auto* error_page = std::get_if<msg::ErrorPageContent>(&content)) {
    is_error_page_ = true;
    load_error_ = Error{error_page->cause};
  }
  source_.frame = frame_.id();  // A frame that has moved to another group has a new id.
  if (is_local_root()) add_to_view(std::holds_alternative<msg::ScriptContent>(content));
  renderer().send(msg::CommitNavigation{.frame = frame_.id(),
                                        .document = id(),
                                        .url = url(),
                                        .origin = origin(),
                                        .content = std::move(content),
                                        .sandbox = sandbox(),
                                        .policies = policies(),
                                        .is_cross_origin_isolated = is_cross_origin_isolated(),
                                        .is_secure_context = is_secure_context(),
                                        .referrer = setup_.referrer,
                                        .http_status = setup_.http_status,
                                        .start = setup_.start,
                                        .history_length = history_length(),
                                        .visible = tab().is_visible(),
                                        .explain = tab().settings().explain,
                                        .viewport = frame_.viewport(),
                                        .history_state = bytes_of(setup_.history_state)});
}

void DocumentHost::add_to_view(bool is_script_file) {
  collaborators_.views.on_local_root_added(*this, is_script_file);
}

void DocumentHost::commit_same_document(const Url& url, const HistoryState& state) {
  const bool moves = url != setup_.url || state != setup_.history_state;
  setup_.url = url;
  setup_.history_state = state;
  renderer().send(msg::CommitSameDocumentNavigation{id(), url, history_length(),
                                                    moves ? std::optional(bytes_of(state)) : std::nullopt});
}

void DocumentHost::record_move_to(const Url& url, const HistoryState& state, msg::HistoryHandling handling) {
  // As in Chromium, an entry that a script makes with pushState() or replaceState() is not posted again.
  const bool is_to_fragment = url != setup_.url && url.without_fragment() == setup_.url.without_fragment();
  if (!is_to_fragment && url.scheme() != "blob") setup_.request = nullptr;
  FrameEntry moved = frame_entry();
  moved.url = url;
  moved.state = state;
  tab().record_in_history(frame_, moved, id(), handling);
}

void DocumentHost::confirm(std::string question, std::function<void()> on_accepted) {
  close_dialog();
  const event::Dialog dialog{msg::DialogKind::confirm, std::move(question)};
  dialog_ = dialog;
  on_confirmed_ = std::move(on_accepted);
  tab().report(dialog);
}

void DocumentHost::close_dialog(msg::DialogClosed answer) {
  if (const std::function<void()> on_confirmed = std::exchange(on_confirmed_, nullptr)) {
    dialog_.reset();
    if (answer.accepted) on_confirmed();
    return;
  }
  if (is_asking_to_stay() && !answer.accepted) ++times_user_stayed_;
  if (std::exchange(dialog_, std::nullopt)) renderer().send(std::move(answer));
}

Tab& DocumentHost::tab() const {
  return frame_.tab();
}

void DocumentHost::warn(std::string text) const {
  tab().report(event::Console{msg::ConsoleLevel::warn, std::move(text)});
}

bool DocumentHost::is_committed() const {
  return frame_.document() == this;
}

bool DocumentHost::is_visible() const {
  return tab().is_visible();
}

bool DocumentHost::is_narrated() const {
  return tab().settings().explain == msg::ExplainMode::everything;
}

std::uint32_t DocumentHost::history_length() const {
  return static_cast<std::uint32_t>(tab().history().length());
}

void DocumentHost::on_message(DocumentMessage message) {
  std::visit([this](auto& alternative) { this->handle(std::move(alternative)); }, message);
}

void DocumentHost::handle(const msg::DocumentLoaded& message) {
  if (std::exchange(has_loaded_, true)) return;
  if (message.error) load_error_ = fail("cannot load {}: {}", url().href(), message.error->message);
  if (frame_.parent() != nullptr) {
    if (message.error) warn(load_error_->message);
    if (&frame_.parent()->document()->renderer() != &renderer()) frame_.tell_parent_if_stopped();
    return;
  }
  tab().narrate(renderer(), "the load event has fired");
  if (!message.error) return tab().report(event::Changed{});
  tab().report(event::LoadFailed{load_error_->message});
}

void DocumentHost::handle(const msg::TitleChanged& message) {
  title_ = message.title.substr(0, kLongestTitle);
  if (frame_.parent() == nullptr) tab().report(event::Changed{});
}

void DocumentHost::handle(msg::SavePageState message) {
  if (!save_page_state(*this, std::move(message.state))) renderer().kill("it saved too large a form");
}

void DocumentHost::handle(const msg::WidgetReport& message) {
  collaborators_.views.on_report(*this, message);
}

void DocumentHost::handle(msg::ConsoleMessage message) {
  tab().report(event::Console{message.level, std::move(message.text), is_narrated(), message.is_inspected});
}

void DocumentHost::handle(msg::PageProblem message) {
  tab().report(event::Problem{message.kind, std::move(message.text), is_narrated()});
}

void DocumentHost::handle(msg::Explanation message) {
  tab().report(event::Narration{std::move(message.text)});
}

void DocumentHost::handle(const msg::InspectorMessage& message) {
  frame_.announce(FrameEvent::Kind::inspector_report, message.bytes);
}

void DocumentHost::handle(const msg::RequestNavigation& message) {
  Frame* target = collaborators_.frames.find_for(*site_instance(), message.target);
  if (target == nullptr) return;
  if (message.srcdoc && (target->parent() != &frame_ || message.url.href() != "about:srcdoc")) {
    return renderer().kill("it gave content to a frame that is not its child");
  }
  navigator_.on_navigation_requested(*this, *target, message);
}

void DocumentHost::handle(const msg::RequestTraversal& message) {
  navigator_.on_traversal_requested(*this, message.delta);
}

void DocumentHost::handle(msg::DownloadLink message) {
  navigator_.on_download_requested(*this, std::move(message));
}

void DocumentHost::handle(msg::NavigatedWithinDocument message) {
  if (!can_rewrite_url(url(), message.url)) return renderer().kill("it claimed a URL of another origin");
  if (message.history_state.size() > msg::kLargestHistoryState)
    return renderer().kill("it sent too large a history state");
  const auto state = std::make_shared<const std::string>(std::move(message.history_state));
  record_move_to(message.url, state, message.history);
  setup_.history_state = state;
  setup_.url = std::move(message.url);
  frame_.announce(FrameEvent::Kind::moved_within_document);
}

void DocumentHost::handle(msg::OpenDialog message) {
  if (on_confirmed_) close_dialog();
  const event::Dialog dialog{message.kind, std::move(message.message), std::move(message.default_text)};
  dialog_ = dialog;
  // A page must not be able to keep its user from leaving by opening one dialog after another.
  if (frame_.is_being_left_by_user() && !is_asking_to_stay()) return close_dialog();
  if (is_sandboxed(msg::kNoDialogs)) return close_dialog({.accepted = is_asking_to_stay()});
  if (tab().settings().accepts_dialogs) close_dialog({.accepted = true, .text = dialog.default_text});
  tab().report(dialog);
}

void DocumentHost::handle(const msg::AddContentPolicy& message) {
  if (!add_content_policy(setup_.policies, policy_from_meta(message.text, url(), origin())))
    renderer().kill("it sent too many Content Security Policies");
}

void DocumentHost::handle(const msg::PostMessage& message) {
  collaborators_.messages.route(source_, message);
}

void DocumentHost::handle(const msg::Broadcast& message) {
  if (message.channel.size() > msg::kLongestName || message.bytes.size() > msg::kLargestScriptMessage) return;
  collaborators_.messages.route(source_, message);
}

void DocumentHost::on_renderer_gone() {
  on_confirmed_ = nullptr;
  dialog_.reset();
  collaborators_.views.on_document_gone(id());
  if (!is_committed()) return;
  frame_.on_document_crashed();
  const std::string cause = renderer().failure()->message;
  if (frame_.parent() == nullptr) return tab().report(event::Crashed{cause});
  if (!frame_.parent()->document()->renderer().failure()) {
    warn(fmt::format("the frame {} has crashed: {}", url().href(), cause));
  }
}

}  // namespace bulkhead
