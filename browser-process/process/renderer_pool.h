// All the renderers: it finds or starts one for a site, and keeps spares warm. It belongs to the ui thread,
// and outlives every RendererHost.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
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
  std::optional<std::uint64_t> memory_budget_kib;  // For the PSS of the browser and all its children.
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

  // Takes over the zygote and starts the spares, without waiting for any of them.
  Status start(ZygoteProcess zygote);

  // The renderer that choose_process() picks, locked to the site.
  Result<PlacedRenderer> place(PlacementRequest request);

  // The renderers that have not gone, including the spares, oldest first.
  std::vector<std::shared_ptr<RendererHost>> renderers() const;
  std::shared_ptr<RendererHost> find(RendererId id) const;
  std::shared_ptr<RendererHost> find_by_pid(int pid) const;
  bool has_document(DocumentId document) const { return documents_.contains(document); }

  // They apply from now on: no document moves.
  void set_options(const ProcessOptions& options);
  // While memory is short there are no spares, and the tabs of a site share a process.
  void set_memory_is_short(bool is_short);
  bool is_memory_short() const { return is_memory_short_; }

  // A process has started or has gone.
  [[nodiscard]] Subscription on_change(std::function<void()> observer) {
    return changes_.add(std::move(observer));
  }

  // For the RendererHosts.
  void on_renderer_changed();
  void on_renderer_unusable(const RendererHost& renderer);
  void on_renderer_destroyed(RendererId id);
  void on_document_added(DocumentId document) { documents_.insert(document); }
  void on_document_removed(DocumentId document) { documents_.erase(document); }
  UiThread& ui() const { return ui_; }
  NetworkService& network() const { return network_; }
  TraceSession* trace() const { return trace_; }
  const ProcessOptions& options() const { return options_; }
  ChildWatcher& children() { return children_; }
  ZygoteHost& zygote() { return zygote_; }
  PipeTable& pipes() { return pipes_; }
  // The renderer whose message is being handled, if any. Whatever the handler sends on is charged to it.
  RendererHost* current_sender() const { return current_sender_; }
  void set_current_sender(RendererHost* sender) { current_sender_ = sender; }

 private:
  std::vector<LiveProcess> candidates_for(const Site& site) const;
  Result<std::shared_ptr<RendererHost>> launch();
  Result<std::shared_ptr<RendererHost>> take_spare_or_launch();
  void on_stops_changed();
  void drop_dead_spares();
  void refill_spares();

  UiThread& ui_;
  NetworkService& network_;
  TraceSession* trace_;
  ProcessOptions options_;
  bool is_memory_short_ = false;

  ObserverList<> changes_;
  bool change_is_posted_ = false;
  Lifetime lifetime_;

  PipeTable pipes_;
  RendererHost* current_sender_ = nullptr;
  ChildWatcher children_;
  ZygoteHost zygote_;
  IdMinter<RendererId> ids_;
  std::map<RendererId, std::weak_ptr<RendererHost>> renderers_;
  // The renderers that are locked and usable, by the site of their lock, or under no site if it admits any.
  // Placement looks only at those that could take the document, so its cost does not grow with the rest.
  std::set<std::pair<std::optional<Site>, RendererId>> live_by_site_;
  std::set<DocumentId> documents_;
  std::deque<std::shared_ptr<RendererHost>> spares_;
  // No further spare is started until a renderer is needed, or a failure that repeats would make a busy loop.
  bool spare_failed_to_start_ = false;
};

}  // namespace bulkhead
