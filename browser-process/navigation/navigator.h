// Starts navigations, for the user and for pages. It belongs to the ui thread.
#pragma once

#include "browser-process/navigation/navigation_request.h"
#include "browser-process/navigation/request_bodies.h"
#include "browser-process/tabs/navigation_delegate.h"
#include "browser-process/tabs/tab.h"

namespace bulkhead {

class Navigator final : public NavigationDelegate {
 public:
  Navigator(const NavigationRequest::Collaborators& for_requests,
            const DocumentHost::Collaborators& for_documents)
      : for_requests_(for_requests), for_documents_(for_documents) {}

  // Call it if someone is there to answer. Otherwise a reload posts its form again without asking.
  void ask_before_reposting() { asks_before_reposting_ = true; }

  // For the user. `url` has passed check_loadable().
  void go_to(Tab& tab, const Url& url, const Url& referrer = {});
  void go_to(Frame& subframe, const Url& url, const Url& referrer);
  void run_script(Tab& tab, const Url& url);
  // Goes `delta` steps through the history, where zero reloads. It fails if there is no such history entry.
  Status traverse(Tab& tab, int delta) { return traverse(tab, delta, std::nullopt); }

  void on_navigation_requested(DocumentHost& from, Frame& target,
                               const msg::RequestNavigation& request) override;
  void on_traversal_requested(DocumentHost& from, int delta) override;
  void on_download_requested(const DocumentHost& from, msg::DownloadLink link) override;
  bool may_open_in_new_tab(const DocumentHost& from, const Url& url) override;
  void on_unrelated_tab_opened(const DocumentHost& from, Tab& tab,
                               const msg::OpenUnrelatedTab& request) override;
  void restore(Tab& tab) override;

 private:
  Status traverse(Tab& tab, int delta, const std::optional<Initiator>& initiator);
  void reload(Frame& frame, NavigationParams params);
  void restore_subframes(const Tab& tab, const HistoryEntry& entry);
  void begin(Frame& frame, NavigationParams params);

  const NavigationRequest::Collaborators for_requests_;
  const DocumentHost::Collaborators for_documents_;
  IdMinter<NavigationId> ids_;
  RequestBodies request_bodies_;
  bool asks_before_reposting_ = false;
};

}  // namespace bulkhead
