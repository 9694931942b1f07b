// The parts of a running browser, in the order that they start. It belongs to the ui thread. When it is
// destroyed, its threads have ended and its children have been reaped.
#pragma once

#include <filesystem>
#include <memory>

#include "browser-process/navigation/navigator.h"
#include "browser-process/network/network_service.h"
#include "browser-process/process/renderer_pool.h"
#include "browser-process/storage/storage_service.h"
#include "browser-process/tabs/document_tokens.h"
#include "browser-process/tabs/tab_list.h"

namespace bulkhead {

class DownloadManager;
class LifecycleManager;
class Views;

struct BrowserOptions {
  ProcessOptions processes;
  NetworkOptions network;
  std::optional<Size> viewport;
  StorageOptions storage;
  std::filesystem::path download_folder;  // Without one, downloads are refused.
};

class Browser {
 public:
  // Fails if the network options are wrong. `trace` is null unless tracing is on. `storage` outlives it.
  static Result<std::unique_ptr<Browser>> create(UiThread& ui, StorageService& storage, TraceSession* trace,
                                                 const BrowserOptions& options);
  ~Browser();

  // For a clean quit, once the ui thread's loop has stopped. It runs the loop again for a moment, if there
  // are pages with unload listeners, or downloads that may be about to finish.
  void wind_down();

  UiThread& ui() const { return ui_; }
  NetworkService& network() const { return *network_; }
  StorageService& storage() const { return storage_; }
  RendererPool& renderers() { return renderers_; }
  Views& views() { return *views_; }
  ObserverList<TabEvent>& events() { return events_; }
  FrameDirectory& frames() { return frames_; }
  Navigator& navigator() { return navigator_; }
  TabList& tabs() { return tabs_; }
  LifecycleManager& lifecycle() { return *lifecycle_; }

 private:
  Browser(UiThread& ui, StorageService& storage, std::unique_ptr<NetworkService> network, TraceSession* trace,
          const BrowserOptions& options);

  UiThread& ui_;
  StorageService& storage_;
  std::unique_ptr<NetworkService> network_;
  RendererPool renderers_;
  std::unique_ptr<Views> views_;
  ObserverList<TabEvent> events_;
  std::unique_ptr<DownloadManager> downloads_;
  FrameDirectory frames_;
  DocumentTokens tokens_;
  MessageRouter messages_;
  UnloadingDocuments unloading_;
  Navigator navigator_;
  TabList tabs_;
  std::unique_ptr<LifecycleManager> lifecycle_;
};

}  // namespace bulkhead
