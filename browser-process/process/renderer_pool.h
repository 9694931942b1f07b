// All the renderers: it finds or starts one for a site, and keeps spares warm. It belongs to the ui thread,
// and outlives every RendererHost.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "browser-process/network/network_service.h"
#include "browser-process/process/child_watcher.h"
#include "browser-process/process/pipe_table.h"
#include "browser-process/process/placement.h"
#include "browser-process/process/renderer_host.h"
#include "browser-process/process/zygote_host.h"

namespace bulkhead {

class TraceSession;

struct ProcessOptions {
  PlacementPolicy placement;
  std::size_t spare_renderers = 1;
  Duration hang_timeout = std::chrono::seconds(15);
  msg::RendererOptions renderer;
};

struct PlacedRenderer {
  std::shared_ptr<RendererHost> renderer;
  PlacementReason reason;
};

class RendererPool {
 public:
  // `trace` is null unless tracing is on.
  RendererPool(UiThread& ui, NetworkService& network, TraceSession* trace, const ProcessOptions& options);

  // Starts the zygote and the spares, without waiting for them.
  Status start();

  // The renderer that choose_process() picks, locked to the site.
  Result<PlacedRenderer> place(const PlacementRequest& request);

  // Those that have not gone, spares too, oldest first.
  std::vector<std::shared_ptr<RendererHost>> renderers() const;
  std::shared_ptr<RendererHost> find(RendererId id) const;
  std::shared_ptr<RendererHost> find_by_pid(int pid) const;
  bool has_document(DocumentId document) const;

  // A process has started or has gone.
  [[nodiscard]] Subscription on_change(std::function<void()> observer) {
    return changes_.add(std::move(observer));
  }

  // For the RendererHosts.
  void on_renderer_changed();
  void on_renderer_destroyed(RendererId id);
  UiThread& ui() const { return ui_; }
  NetworkService& network() const { return network_; }
  TraceSession* trace() const { return trace_; }
  const ProcessOptions& options() const { return options_; }
  ChildWatcher& children() { return children_; }
  ZygoteHost& zygote() { return zygote_; }
  PipeTable& pipes() { return pipes_; }
  // The renderer whose message is being handled, if any. What that sends to others is charged to it.
  RendererHost* speaker() const { return speaker_; }
  void set_speaker(RendererHost* speaker) { speaker_ = speaker; }

 private:
  std::vector<LiveProcess> live_processes() const;
  Result<std::shared_ptr<RendererHost>> launch();
  Result<std::shared_ptr<RendererHost>> take_spare_or_launch();
  void on_stops_changed();
  void drop_dead_spares();
  void refill_spares();

  UiThread& ui_;
  NetworkService& network_;
  TraceSession* trace_;
  const ProcessOptions options_;

  ObserverList<> changes_;
  bool change_is_posted_ = false;
  Lifetime lifetime_;

  PipeTable pipes_;
  RendererHost* speaker_ = nullptr;
  ChildWatcher children_;
  ZygoteHost zygote_;
  IdMinter<RendererId> ids_;
  std::map<RendererId, std::weak_ptr<RendererHost>> renderers_;
  std::deque<std::shared_ptr<RendererHost>> spares_;
  // Then none is tried until a renderer is needed, or it would never end.
  bool spare_failed_to_start_ = false;
};

}  // namespace bulkhead
