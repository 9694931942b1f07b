#include "browser-process/process/pipe_table.h"

#include <vector>

#include "browser-process/process/renderer_host.h"

namespace bulkhead {

bool PipeTable::relay(RendererHost& from, RendererHost& to, msg::ToRenderer delivery,
                      const msg::ScriptMessage& message) {
  if (!to.relay(std::move(delivery), message.bytes.size())) {
    drop(from, message);
    return false;
  }
  for (const PipeId pipe : message.pipes) {
    if (ends_minted_by_[from.id()] < 2 * kMostPipesPerRenderer) {
      add({pipe, &from}, {pipe, &to});
      add({pipe, &to}, {pipe, &from});
    } else {
      from.send(msg::ClosePipe{pipe});
      to.send(msg::ClosePipe{pipe});
    }
  }
  return true;
}

void PipeTable::drop(RendererHost& from, const msg::ScriptMessage& message) {
  for (const PipeId pipe : message.pipes) {
    from.send(msg::ClosePipe{pipe});
  }
}

void PipeTable::on_message(RendererHost& from, const msg::PipeMessage& message) {
  const Route* route = route_from({message.pipe, &from});
  if (route == nullptr) return drop(from, message.message);
  const End peer = route->peer;
  if (relay(from, *peer.renderer, msg::PipeMessage{peer.pipe, message.message}, message.message))
    ++routes_.at(peer).messages_delivered;
}

// An honest renderer may close a pipe that has just been joined, and is now that of others.
void PipeTable::on_message(RendererHost& from, msg::ClosePipe message) {
  if (routes_.contains({message.pipe, &from})) close({message.pipe, &from});
}

void PipeTable::on_message(RendererHost& from, const msg::JoinPipes& message) {
  const auto first = routes_.find({message.first.pipe, &from});
  const auto second = routes_.find({message.second.pipe, &from});
  if (first == routes_.end() || second == routes_.end() || first == second) return;
  first->second.forwards_to = message.second.pipe;
  second->second.forwards_to = message.first.pipe;
  if (first->second.messages_delivered != message.first.messages_received ||
      second->second.messages_delivered != message.second.messages_received)
    return;
  join(first->first, second->first);
  from.send(msg::ClosePipe{message.first.pipe});
  from.send(msg::ClosePipe{message.second.pipe});
}

void PipeTable::close_all_of(RendererHost& renderer) {
  std::vector<End> own_ends;
  for (const auto& [end, route] : routes_) {
    if (end.renderer == &renderer) own_ends.push_back(end);
  }
  for (const End& end : own_ends) {
    const auto found = routes_.find(end);
    if (found == routes_.end()) continue;
    const End other{found->second.forwards_to, &renderer};
    other.pipe&& routes_.contains(other) ? join(end, other) : close(end);
  }
}

const PipeTable::Route* PipeTable::route_from(End end) {
  if (const auto found = routes_.find(end); found != routes_.end()) return &found->second;
  const auto of_others = routes_.lower_bound({end.pipe});
  if (of_others != routes_.end() && of_others->first.pipe == end.pipe)
    end.renderer->kill("it used a port of other processes");
  return nullptr;
}

void PipeTable::add(End end, End peer) {
  if (routes_.emplace(end, Route{peer}).second) ++ends_minted_by_[IdMinter<PipeId>::minted_by(end.pipe)];
}

void PipeTable::erase(End end) {
  if (routes_.erase(end) == 0) return;
  const RendererId minter = IdMinter<PipeId>::minted_by(end.pipe);
  if (--ends_minted_by_.at(minter) == 0) ends_minted_by_.erase(minter);
}

void PipeTable::close(End end) {
  const End peer = routes_.at(end).peer;
  erase(end);
  erase(peer);
  if (peer != end) peer.renderer->send(msg::ClosePipe{peer.pipe});
}

// A renderer that has sent a port to itself holds the pipe's only end, which leads nowhere else.
void PipeTable::join(End first, End second) {
  const End left = routes_.at(first).peer;
  const End right = routes_.at(second).peer;
  routes_.at(left).peer = right == second ? left : right;
  routes_.at(right).peer = left == first ? right : left;
  erase(first);
  erase(second);
}

}  // namespace bulkhead
