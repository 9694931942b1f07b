#include "browser-process/process/pipe_table.h"

#include "browser-process/process/renderer_host.h"

namespace bulkhead {

void PipeTable::relay(RendererHost& from, RendererHost& to, msg::ToRenderer delivery,
                      const msg::ScriptMessage& message) {
  if (!to.relay(std::move(delivery), message.bytes.size())) return drop(from, message);
  for (const PipeId pipe : message.pipes) {
    if (made_by_[&from] < kMostPipesPerRenderer) {
      pipes_.emplace(pipe, Ends{&from, &to});
      ++made_by_[&from];
    } else {
      from.send(msg::ClosePipe{pipe});
      to.send(msg::ClosePipe{pipe});
    }
  }
}

void PipeTable::drop(RendererHost& from, const msg::ScriptMessage& message) {
  for (const PipeId pipe : message.pipes) {
    from.send(msg::ClosePipe{pipe});
  }
}

void PipeTable::on_message(RendererHost& from, const msg::PipeMessage& message) {
  RendererHost* peer = peer_of(from, message.pipe);
  if (peer == nullptr) return drop(from, message.message);
  relay(from, *peer, message, message.message);
}

void PipeTable::on_message(RendererHost& from, msg::ClosePipe message) {
  RendererHost* peer = peer_of(from, message.pipe);
  if (peer == nullptr) return;
  erase(message.pipe);
  peer->send(message);
}

void PipeTable::close_all_of(const RendererHost& renderer) {
  std::erase_if(pipes_, [&](const auto& entry) {
    const auto& [pipe, ends] = entry;
    if (ends.maker != &renderer && ends.receiver != &renderer) return false;
    RendererHost* peer = ends.maker == &renderer ? ends.receiver : ends.maker;
    if (peer != &renderer) peer->send(msg::ClosePipe{pipe});
    --made_by_[ends.maker];
    return true;
  });
  made_by_.erase(&renderer);
}

RendererHost* PipeTable::peer_of(RendererHost& from, PipeId pipe) {
  const auto found = pipes_.find(pipe);
  if (found == pipes_.end()) return nullptr;
  if (found->second.maker == &from) return found->second.receiver;
  if (found->second.receiver == &from) return found->second.maker;
  from.kill("it used a port of other processes");
  return nullptr;
}

void PipeTable::erase(PipeId pipe) {
  --made_by_[pipes_.at(pipe).maker];
  pipes_.erase(pipe);
}

}  // namespace bulkhead
