// What tabs and documents ask of navigation/, which is the layer above them. It belongs to the ui thread.
#pragma once

#include "ipc/messages/page.h"

namespace bulkhead {

class DocumentHost;
class Frame;
class Tab;

class NavigationDelegate {
 public:
  virtual ~NavigationDelegate() = default;
  virtual void on_navigation_requested(DocumentHost& from, Frame& target,
                                       const msg::RequestNavigation& request) = 0;
  virtual void on_traversal_requested(DocumentHost& from, int delta) = 0;
  virtual void on_download_requested(const DocumentHost& from, msg::DownloadLink link) = 0;
  // If it may not, the page's console is told why.
  virtual bool may_open_in_new_tab(const DocumentHost& from, const Url& url) = 0;
  virtual void on_unrelated_tab_opened(const DocumentHost& from, Tab& tab,
                                       const msg::OpenUnrelatedTab& request) = 0;
  // Reloads a tab that was discarded.
  virtual void restore(Tab& tab) = 0;
};

}  // namespace bulkhead
