#include "browser-process/views/compositor_hosts.h"

#include <algorithm>

#include "common/log.h"

namespace bulkhead {

bool CompositorHosts::connect(RendererHost& renderer) {
  if (!renderer.is_usable()) return false;
  if (hosts_.contains(renderer.id())) return true;
  const Status opened = open(renderer);
  if (!opened) log::warn("cannot show what process {} draws: {}", renderer.pid(), opened.error().message);
  return static_cast<bool>(opened);
}

Status CompositorHosts::open(RendererHost& renderer) {
  auto ends = ipc::make_endpoints();
  if (!ends) return ends.error();
  const RendererId id = renderer.id();
  auto channel = decltype(Host::channel)::open(
      renderers_.ui().io(), std::move(ends->first), ipc::WhenFull::buffer,
      [this, id](msg::FromCompositor message) { on_message(id, std::move(message)); },
      [this, id](const std::optional<Error>& fault) { on_closed(id, fault); });
  if (!channel) return channel.error();
  hosts_.emplace(id, Host{std::move(*channel)});
  renderer.send(msg::ConnectCompositor{std::move(ends->second)});
  return {};
}

void CompositorHosts::send(RendererId renderer, msg::ToCompositor message) {
  const auto found = hosts_.find(renderer);
  if (found != hosts_.end()) found->second.channel.send(std::move(message));
}

bool CompositorHosts::is_running(RendererId renderer) const {
  const auto found = hosts_.find(renderer);
  return found != hosts_.end() && found->second.has_spoken;
}

bool CompositorHosts::charge_buffers(RendererId renderer, std::size_t before, std::size_t after) {
  const auto found = hosts_.find(renderer);
  if (found == hosts_.end()) return true;
  std::size_t& total = found->second.buffer_bytes;
  total = total - std::min(before, total) + after;
  return total <= kMostBufferBytes;
}

void CompositorHosts::on_message(RendererId sender, msg::FromCompositor message) {
  hosts_.at(sender).has_spoken = true;
  if (const auto renderer = renderers_.find(sender)) on_message_(*renderer, std::move(message));
}

void CompositorHosts::on_closed(RendererId sender, const std::optional<Error>& fault) {
  const auto renderer = renderers_.find(sender);
  if (renderer && fault) renderer->kill(fault->message);
  hosts_.erase(sender);
}

}  // namespace bulkhead
