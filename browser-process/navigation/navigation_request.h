// One navigation to a new document, from its start to its commit. The old document lives until then. Its
// frame owns it, and it belongs to the ui thread.
#pragma once

#include <memory>
#include <optional>

#include "browser-process/navigation/download_delegate.h"
#include "browser-process/navigation/navigation_policies.h"
#include "browser-process/tabs/tab.h"
#include "common/io_timer.h"

namespace bulkhead {

struct Initiator {
  Origin origin;
  Principal principal;
  Url url;  // For the Referer header. It may be empty.
  msg::SandboxFlags sandbox = 0;
  bool has_user_activation = false;
  std::optional<InitiatorPolicies> policies;
};

NavigationSource source_of(const Frame& frame, const std::optional<Initiator>& initiator);

struct NavigationParams {
  Url url;
  std::optional<Initiator> initiator;  // The page that asked. None if the user did.
  msg::HistoryHandling history = msg::HistoryHandling::push;
  HistoryEntryId entry;    // Set for a reload, and for going back or forward; `history` is then ignored.
  bool is_script = false;  // Run the response as a script, rather than show it.
  std::optional<std::string> srcdoc;
  std::shared_ptr<OriginalRequest> request;  // With the form, if there is one to post.
  bool is_reload = false;
  bool is_traversal = false;  // Back, forward, or to restore a discarded tab.
  Url referrer;  // Only for the user's navigations. A page that navigates is itself the referrer.
  HistoryState history_state;  // Of the entry that is being shown again. A redirect drops it.
};

class NavigationRequest final : public PendingNavigation {
 public:
  // What the steps need, in the order that they need it. They all outlive the request.
  struct Collaborators {
    UiThread& ui;
    NetworkService& network;
    FrameDirectory& frames;
    RendererPool& renderers;
    DocumentTokens& tokens;
    TabList& tabs;
    DownloadDelegate& downloads;
    bool allows_file_access = false;
  };
  using DocumentFactory = std::function<std::unique_ptr<DocumentHost>(DocumentSetup)>;

  NavigationRequest(Frame& frame, NavigationId id, NavigationParams params,
                    const Collaborators& collaborators, DocumentFactory make_document);
  ~NavigationRequest() override;

  NavigationId id() const override { return id_; }
  const Url& url() const override { return params_.url; }
  bool is_user_initiated() const override { return !params_.initiator; }

 private:
  // The steps, in order.
  void start();
  void fetch();
  void on_redirect(const Url& location);
  void on_response(const Result<NavigationResponse>& response);
  void show(msg::DocumentContent content);
  void on_old_document_stuck();
  void choose_renderer();
  void commit();

  void download(const NavigationResponse& response);
  void show_error_page(const Error& error);
  void give_up(const Error& error);

  bool must_wait_for_old_document() const;
  bool is_error_page() const { return std::holds_alternative<msg::ErrorPageContent>(content_); }
  bool is_subframe() const { return frame_.parent() != nullptr; }
  bool has_response() const { return !is_error_page() && url().scheme() != "about"; }
  bool is_secure_context() const;
  void decide_origin();
  msg::PolicyContainer policy_container() const;
  Error load_error(const Error& cause) const;
  void record_in_history(DocumentId document);
  void enter_phase(std::string_view phase);

  Frame& frame_;
  Tab& tab_;
  const Collaborators& collaborators_;
  const DocumentFactory make_document_;
  const NavigationId id_;
  NavigationParams params_;
  const msg::NavigationStart start_;

  bool has_become_download_ = false;
  std::uint16_t http_status_ = 0;
  msg::DocumentContent content_;
  std::string referrer_;
  NavigationPolicies policies_;
  msg::SandboxFlags sandbox_ = 0;
  Origin origin_;
  Principal principal_ = Principal::for_error_pages();
  std::unique_ptr<DocumentHost> document_;

  std::optional<BeforeUnloadCheck> before_unload_;
  Subscription ping_;
  IoTimer patience_;
  std::string_view phase_;  // For the trace.
  Lifetime lifetime_;
};

}  // namespace bulkhead
