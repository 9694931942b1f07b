// Saves downloads, and reports them as events of their tabs. It belongs to the ui thread. The files are
// written by the `downloads` thread, which starts with the first one.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>

#include "browser-process/navigation/download_delegate.h"
#include "browser-process/network/network_service.h"
#include "browser-process/tabs/tab_event.h"
#include "browser-process/ui/observer_list.h"
#include "browser-process/ui/ui_thread.h"
#include "common/io_thread.h"
#include "common/task_scope.h"

namespace bulkhead {

class DownloadManager final : public DownloadDelegate {
 public:
  // With an empty `folder`, every download is refused.
  DownloadManager(UiThread& ui, NetworkService& network, const ObserverList<TabEvent>& events,
                  std::filesystem::path folder);
  // Unfinished files are removed.
  ~DownloadManager() override;

  bool is_idle() const { return downloads_.empty(); }

  Status admit(TabId tab, bool is_asked_for) override;
  void save_response(TabId tab, NavigationId navigation, const NavigationResponse& response) override;
  void save_link(NavigationId unused_id, const msg::DownloadLink& link, NavigationSource source) override;
  void save_blob_part(TabId tab, msg::DownloadLink link) override;

 private:
  using DownloadId = Id<struct DownloadTag>;
  struct Download;

  Download& start(TabId tab, const Url& url, NavigationId navigation);
  Download* find(DownloadId id) const;
  void on_response(Download& download, const NavigationResponse& response, const std::string& suggested_name);
  void read_chunk(const Download& download);
  Download* start_blob(TabId tab, const msg::DownloadLink& link);
  void write(Download& download, std::string bytes);
  void finish(const Download& download);
  void abandon(const Download& download, const Error& cause);
  void end(DownloadId id, const Result<std::filesystem::path>& saved);

  UiThread& ui_;
  NetworkService& network_;
  const ObserverList<TabEvent>& events_;
  const std::filesystem::path folder_;
  IdMinter<DownloadId> ids_;
  std::map<DownloadId, std::unique_ptr<Download>> downloads_;
  std::map<TabId, std::size_t> unasked_downloads_;
  std::uint64_t blob_bytes_ = 0;
  TaskScope tasks_;
  Lifetime lifetime_;
  std::optional<IoThread> disk_;
};

}  // namespace bulkhead
