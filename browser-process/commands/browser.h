// The parts of a running browser, in the order that they start. It belongs to the ui thread. When it is
// destroyed, its threads have ended and its children have been reaped.
#pragma once

#include <memory>

#include "browser-process/navigation/navigator.h"
#include "browser-process/network/network_service.h"
#include "browser-process/process/renderer_pool.h"
#include "browser-process/storage/storage_service.h"
#include "browser-process/tabs/tab_list.h"

namespace bulkhead {

class Views;

struct BrowserOptions {
  ProcessOptions processes;
  NetworkOptions network;
  std::optional<Size> viewport;
  StorageOptions storage;
};

class Browser {
 public:
  // Fails if the network options are wrong. `trace` is null unless tracing is on. `storage` outlives it.
  static Result<std::unique_ptr<Browser>> create(UiThread& ui, StorageService& storage, TraceSession* trace,
                                                 const BrowserOptions& options);

  UiThread& ui() const { return context_->ui; }
  NetworkService& network() const { return *network_; }
  StorageService& storage() const { return context_->storage; }
  RendererPool& renderers() { return *renderers_; }
  Navigator& navigator() { return navigator_; }
  Views& views() { return *views_; }
  void set_new_tab_size(Size size) { context_->new_tab_size = size; }
  TabList& tabs() { return *tabs_; }
  ObserverList<TabEvent>& events() { return context_->events; }
  ObserverList<FrameEvent>& frame_events() { return context_->frame_events; }

 private:
  std::unique_ptr<NetworkService> network_;
  std::optional<RendererPool> renderers_;
  Navigator navigator_;
  std::shared_ptr<Views> views_;
  std::optional<TabContext> context_;
  std::optional<TabList> tabs_;
};

}  // namespace bulkhead
