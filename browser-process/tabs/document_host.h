// The browser's record of one document in a renderer, from the choice of its process until it is replaced.
// It judges what the renderer says about that document. It belongs to the ui thread.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "browser-process/tabs/message_router.h"
#include "browser-process/tabs/session_history.h"
#include "browser-process/tabs/tab_event.h"
#include "browser-process/tabs/user_activation.h"

namespace bulkhead {

class DocumentTokens;
class Frame;
class NavigationDelegate;
class Tab;
class TabList;
class UnloadingDocuments;
class ViewDelegate;

enum class OpenerPolicy { unsafe_none, same_origin_allow_popups, same_origin, same_origin_plus_coep };

struct DocumentSetup {
  DocumentId id;
  std::shared_ptr<SiteInstance> site_instance;
  Url url;
  Origin origin;
  Principal principal;
  msg::SandboxFlags sandbox = 0;
  OpenerPolicy opener_policy = OpenerPolicy::unsafe_none;
  msg::PolicyContainer policies;
  bool is_cross_origin_isolated = false;
  bool is_secure_context = false;
  std::string referrer;
  std::uint16_t http_status = 0;
  msg::NavigationStart start;
  std::optional<std::string> srcdoc;  // Kept for a reload.
  HistoryState history_state;
  std::shared_ptr<OriginalRequest> request;
};

class DocumentHost final : public DocumentListener {
 public:
  // Who acts on the document's messages, once they have been judged. They all outlive it.
  struct Collaborators {
    const FrameDirectory& frames;
    TabList& tabs;
    MessageRouter& messages;
    ViewDelegate& views;
    DocumentTokens& tokens;
    UnloadingDocuments& unloading;
  };

  DocumentHost(Frame& frame, DocumentSetup setup, const Collaborators& collaborators,
               NavigationDelegate& navigator);
  ~DocumentHost() override;

  // Ends a document that has left its frame. If it has unload listeners, its messages are still
  // handled for a moment.
  static void retire(std::unique_ptr<DocumentHost> document);

  DocumentId id() const { return setup_.id; }
  Frame& frame() const { return frame_; }
  const std::shared_ptr<SiteInstance>& site_instance() const { return setup_.site_instance; }
  RendererHost& renderer() const { return site_instance()->renderer(); }
  PlacementReason placement_reason() const;
  const Url& url() const { return setup_.url; }
  const Origin& origin() const { return setup_.origin; }
  const Principal& principal() const { return setup_.principal; }
  const Site& top_level_site() const { return source_.top_level_site; }
  msg::SandboxFlags sandbox() const { return setup_.sandbox; }
  bool is_sandboxed(msg::SandboxFlags flag) const { return (sandbox() & flag) != 0; }
  OpenerPolicy opener_policy() const { return setup_.opener_policy; }
  const msg::PolicyContainer& policies() const { return setup_.policies; }
  bool is_secure_context() const { return setup_.is_secure_context; }
  bool is_cross_origin_isolated() const { return setup_.is_cross_origin_isolated; }
  const std::optional<std::string>& srcdoc() const { return setup_.srcdoc; }
  FrameEntry frame_entry() const {
    return {url(), origin(), principal(), srcdoc(), id(), setup_.history_state, setup_.request};
  }
  const std::string& title() const { return title_; }
  UserActivation& user_activation() { return user_activation_; }
  const UserActivation& user_activation() const { return user_activation_; }

  // It is the blank document that its frame was made with.
  bool is_initial() const { return is_initial_; }
  // Its frame has no parent, or has one in another process.
  bool is_local_root() const;
  bool listens_before_unload() const;
  bool listens_for_unload() const;
  bool has_loaded() const { return has_loaded_; }
  bool is_error_page() const { return is_error_page_; }
  // Why this is an error page, or why its body broke off.
  const std::optional<Error>& load_error() const { return load_error_; }

  // Has the renderer create the document.
  void commit(msg::DocumentContent content);
  // Gives a local root a surface in its tab's view.
  void add_to_view(bool is_script_file);
  // Moves to another fragment or history entry of this document.
  void commit_same_document(const Url& url, const HistoryState& state);

  // Adds a move within this document to the history, before the move is made.
  void record_move_to(const Url& url, const HistoryState& state, msg::HistoryHandling handling);

  [[nodiscard]] Subscription ask(msg::Question question, RendererHost::AnswerHandler on_answer) const {
    return renderer().ask(id(), std::move(question), std::move(on_answer));
  }

  const std::optional<event::Dialog>& dialog() const { return dialog_; }
  // A dialog pauses its whole renderer, so this may be a document of another tab.
  const DocumentHost* dialog_holding_renderer() const;
  bool is_asking_to_stay() const { return dialog_ && dialog_->kind == msg::DialogKind::before_unload; }
  std::size_t times_user_stayed() const { return times_user_stayed_; }
  // Asks a question of the browser's own, in a dialog over this document.
  void confirm(std::string question, std::function<void()> on_accepted);
  // Does nothing if no dialog is open. The default answer dismisses it.
  void close_dialog(msg::DialogClosed answer = {});

 private:
  Tab& tab() const;
  void warn(std::string text) const;
  bool is_narrated() const;
  std::uint32_t history_length() const;

  bool is_committed() const override;
  bool is_visible() const override;
  void on_message(DocumentMessage message) override;
  void on_renderer_gone() override;

  void handle(const msg::DocumentLoaded& message);
  void handle(const msg::TitleChanged& message);
  void handle(msg::SavePageState message);
  void handle(const msg::WidgetReport& message);
  void handle(msg::ConsoleMessage message);
  void handle(msg::PageProblem message);
  void handle(msg::Explanation message);
  void handle(const msg::InspectorMessage& message);
  void handle(const msg::RequestNavigation& message);
  void handle(const msg::RequestTraversal& message);
  void handle(msg::DownloadLink message);
  void handle(const msg::UserActivated& /*message*/) const { UserActivation::claim(*this); }
  void handle(msg::NavigatedWithinDocument message);
  void handle(msg::OpenDialog message);
  void handle(const msg::UnloadListenersChanged& message) { listeners_ = message; }
  void handle(const msg::DocumentUnloaded& /*message*/) { listeners_ = {}; }
  void handle(const msg::AddContentPolicy& message);
  void handle(const msg::SetReferrerPolicy& message) { setup_.policies.referrer = message.policy; }
  void handle(const msg::PostMessage& message);
  void handle(const msg::Broadcast& message);

  // These are in document_host_frames.cpp.
  void handle(const msg::CreateChildFrame& message);
  void handle(const msg::SetChildSandbox& message);
  void handle(const msg::RemoveChildFrame& message);
  void handle(const msg::OpenPopup& message);
  void handle(const msg::OpenUnrelatedTab& message);
  void handle(const msg::CloseTab& message);
  void handle(const msg::SetFrameName& message);
  void handle(const msg::DisownOpener& message);
  // Checks the ids and the origin that the renderer chose for a new frame. If they are wrong, it is killed.
  bool accept_claims(const msg::NewFrame& made, msg::SandboxFlags sandbox);
  void give_blank_document(Frame& frame, const msg::NewFrame& made) const;
  Frame* own_child(FrameId id) const;
  msg::SandboxFlags sandbox_for_popups() const;
  bool may_open_popup() const;

  Frame& frame_;
  const Collaborators& collaborators_;
  NavigationDelegate& navigator_;
  DocumentSetup setup_;
  MessageSource source_;
  msg::UnloadListenersChanged listeners_;
  bool is_initial_ = false;
  bool is_unloading_ = false;  // UnloadingDocuments takes its token over.
  std::size_t times_user_stayed_ = 0;
  std::string title_;
  bool has_loaded_ = false;
  bool is_error_page_ = false;
  std::optional<Error> load_error_;
  std::optional<event::Dialog> dialog_;
  std::function<void()> on_confirmed_;  // Set if the dialog is the browser's own.
  UserActivation user_activation_;
};

}  // namespace bulkhead
