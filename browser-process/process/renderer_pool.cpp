#include "browser-process/process/renderer_pool.h"

#include <algorithm>

#include "common/log.h"

namespace bulkhead {
namespace {

std::optional<Site> locked_site(const ProcessLock& lock) {
  return lock.scope != ProcessLock::Scope::any ? std::optional(lock.first.site) : std::nullopt;
}

}  // namespace

RendererPool::RendererPool(UiThread& ui, NetworkService& network, TraceSession* trace,
                           const ProcessOptions& options)
    : ui_(ui),
      network_(network),
      trace_(trace),
      options_(options),
      children_(ui, [this] { on_stops_changed(); }),
      zygote_(ui, children_, [this] { on_renderer_changed(); }) {}

Status RendererPool::start(ZygoteProcess zygote) {
  if (Status adopted = zygote_.adopt(std::move(zygote)); !adopted) return adopted;
  refill_spares();
  return {};
}

Result<PlacedRenderer> RendererPool::place(PlacementRequest request) {
  const std::vector<LiveProcess> candidates = candidates_for(request.principal.site);
  request.unlisted_processes = live_by_site_.size() - candidates.size();
  request.is_memory_short = is_memory_short_;
  const Placement placement = choose_process(request, candidates, options_.placement);
  if (placement.process) return PlacedRenderer{find(placement.process), placement.reason};

  Result<std::shared_ptr<RendererHost>> renderer = take_spare_or_launch();
  if (!renderer) return renderer.error();
  ProcessLock lock = ProcessLock::under(options_.placement.model, request.principal);
  lock.browser_context = request.browser_context;
  (*renderer)->lock_to(lock);
  live_by_site_.emplace(locked_site(lock), (*renderer)->id());
  spare_failed_to_start_ = false;
  on_renderer_changed();
  return PlacedRenderer{std::move(*renderer), placement.reason};
}

std::vector<std::shared_ptr<RendererHost>> RendererPool::renderers() const {
  std::vector<std::shared_ptr<RendererHost>> all;
  for (const auto& [id, weak] : renderers_) {
    std::shared_ptr<RendererHost> renderer = weak.lock();
    if (renderer && !renderer->failure()) all.push_back(std::move(renderer));
  }
  return all;
}

std::shared_ptr<RendererHost> RendererPool::find(RendererId id) const {
  const auto found = renderers_.find(id);
  return found != renderers_.end() ? found->second.lock() : nullptr;
}

std::shared_ptr<RendererHost> RendererPool::find_by_pid(int pid) const {
  for (const auto& renderer : renderers()) {
    if (pid != 0 && renderer->pid() == pid) return renderer;
  }
  return nullptr;
}

void RendererPool::set_options(const ProcessOptions& options) {
  options_ = options;
  on_renderer_changed();
}

void RendererPool::set_memory_is_short(bool is_short) {
  if (std::exchange(is_memory_short_, is_short) != is_short) on_renderer_changed();
}

void RendererPool::on_renderer_unusable(const RendererHost& renderer) {
  if (renderer.lock()) live_by_site_.erase({locked_site(*renderer.lock()), renderer.id()});
}

void RendererPool::on_renderer_destroyed(RendererId id) {
  renderers_.erase(id);
  on_renderer_changed();
}

// The work is posted, since a host calls this while it is being destroyed.
void RendererPool::on_renderer_changed() {
  if (std::exchange(change_is_posted_, true)) return;
  ui_.post(lifetime_.guard([this] {
    drop_dead_spares();
    refill_spares();
    change_is_posted_ = false;
    changes_.notify();
  }));
}

std::vector<LiveProcess> RendererPool::candidates_for(const Site& site) const {
  std::vector<LiveProcess> live;
  for (const std::optional<Site>& key : {std::optional<Site>(), std::optional(site)}) {
    for (auto at = live_by_site_.lower_bound({key, {}}); at != live_by_site_.end() && at->first == key;
         ++at) {
      const std::shared_ptr<RendererHost> renderer = find(at->second);
      live.push_back({renderer->id(), *renderer->lock(), renderer->document_count(), renderer->is_hung()});
    }
  }
  return live;
}

Result<std::shared_ptr<RendererHost>> RendererPool::launch() {
  Result<std::shared_ptr<RendererHost>> renderer = RendererHost::launch(*this, ids_.next());
  if (renderer) renderers_.emplace((*renderer)->id(), *renderer);
  return renderer;
}

Result<std::shared_ptr<RendererHost>> RendererPool::take_spare_or_launch() {
  drop_dead_spares();
  if (spares_.empty()) return launch();
  std::shared_ptr<RendererHost> spare = std::move(spares_.front());
  spares_.pop_front();
  return spare;
}

// Every new renderer would wait for a stopped zygote, so it is killed, and then replaced as usual.
void RendererPool::on_stops_changed() {
  if (children_.is_stopped(zygote_.pid())) children_.kill(zygote_.pid());
  on_renderer_changed();
}

void RendererPool::drop_dead_spares() {
  std::erase_if(spares_, [this](const auto& spare) {
    if (spare->is_usable()) return spare->is_stopped();
    if (!spare->sandbox()) spare_failed_to_start_ = true;
    return true;
  });
}

void RendererPool::refill_spares() {
  const std::size_t limit =
      options_.placement.model == ProcessModel::shared ? 1 : options_.placement.process_limit;
  const std::size_t wanted = is_memory_short_ ? 0 : options_.spare_renderers;
  if (spares_.size() > wanted) spares_.resize(wanted);
  if (live_by_site_.size() >= limit) return;
  while (!spare_failed_to_start_ && spares_.size() < wanted) {
    Result<std::shared_ptr<RendererHost>> spare = launch();
    if (spare) {
      spares_.push_back(std::move(*spare));
    } else {
      log::info("no spare: {}", spare.error().message);
      spare_failed_to_start_ = true;
    }
  }
}

}  // namespace bulkhead
