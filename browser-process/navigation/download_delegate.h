// What navigations ask of whoever saves downloads. It belongs to the ui thread.
#pragma once

#include <string>

#include "browser-process/network/types/network_types.h"
#include "ipc/messages/page.h"

namespace bulkhead {

class DownloadDelegate {
 public:
  virtual ~DownloadDelegate() = default;

  // Comes before each download. `is_asked_for` means that the user has just clicked, or has opened the URL.
  virtual Status admit(TabId tab, bool is_asked_for) = 0;

  // Takes over the body that the network holds for a navigation.
  virtual void save_response(TabId tab, NavigationId navigation, const NavigationResponse& response) = 0;
  virtual void save_link(NavigationId unused_id, const msg::DownloadLink& link, NavigationSource source) = 0;
  // Any but a blob's first part is dropped unless that was admitted.
  virtual void save_blob_part(TabId tab, msg::DownloadLink link) = 0;
};

}  // namespace bulkhead
