// Starts navigations, for the user and for pages. It belongs to the ui thread.
#pragma once

#include "browser-process/navigation/navigation_request.h"
#include "browser-process/tabs/tab.h"

namespace bulkhead {

class Navigator final : public NavigationDelegate {
 public:
  // For the user. `url` has passed check_loadable().
  void go_to(Tab& tab, const Url& url);
  void run_script(Tab& tab, const Url& url);
  // Zero reloads. It fails if there is no such history entry.
  Status traverse(Tab& tab, int delta) { return traverse(tab, delta, std::nullopt); }

  void on_navigation_requested(DocumentHost& from, const Url& url, msg::HistoryHandling history) override;
  void on_traversal_requested(DocumentHost& from, int delta) override;

 private:
  Status traverse(Tab& tab, int delta, const std::optional<Origin>& initiator);
  void begin(Frame& frame, NavigationParams params);

  IdMinter<NavigationId> ids_;
};

}  // namespace bulkhead
