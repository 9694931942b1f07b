#include "renderer-process/web/services/messaging/port_router.h"

#include <list>
#include <mutex>
#include <unordered_map>

namespace bulkhead::web {
namespace {

struct PortState {
  PortId peer;
  std::list<Message> waiting;
  std::size_t waiting_bytes = 0;
  std::optional<PortListener> listener;
};

// A message is never destroyed under the mutex, as closing the ports inside it would take the mutex again.
struct PortTable {
  std::mutex mutex;
  std::unordered_map<PortId, PortState> ports;
  IdMinter<PortId> ids;
};

PortTable port_table;

std::size_t cost_of(const Message& message) {
  constexpr std::size_t kSmallestBuffer = 4096;  // What the engine allocates for any message.
  return message.data.size() + kSmallestBuffer;
}

auto telling(const PortListener& listener, PortNews news) {
  return [hear = listener.hear, news = std::move(news), busy = listener.activity->hold()] { hear(news); };
}

}  // namespace

std::pair<PortHandle, PortHandle> PortHandle::make_pair() {
  const std::scoped_lock lock(port_table.mutex);
  const PortId first = port_table.ids.next();
  const PortId second = port_table.ids.next();
  port_table.ports[first].peer = second;
  port_table.ports[second].peer = first;
  return {PortHandle(first), PortHandle(second)};
}

PortHandle& PortHandle::operator=(PortHandle&& other) noexcept {
  const PortHandle replaced(std::exchange(id_, std::exchange(other.id_, {})));
  return *this;
}

PortHandle::~PortHandle() {
  if (!id_) return;
  std::unique_lock lock(port_table.mutex);
  const auto closed = port_table.ports.extract(id_);
  const auto peer = port_table.ports.find(closed.mapped().peer);
  // Never at once: the collector may be what is closing this port.
  if (peer != port_table.ports.end() && peer->second.listener) {
    peer->second.listener->inbox->post(
        telling(*peer->second.listener, {PortNews::Kind::peer_closed, peer->first}));
  }
  lock.unlock();
}

PortId PortHandle::peer() const {
  const std::scoped_lock lock(port_table.mutex);
  return port_table.ports.at(id_).peer;
}

void PortHandle::post(Message message) const {
  std::unique_lock lock(port_table.mutex);
  const auto peer = port_table.ports.find(port_table.ports.at(id_).peer);
  if (peer == port_table.ports.end()) return;
  PortNews news{PortNews::Kind::message, peer->first, message.sent_by};
  peer->second.waiting_bytes += cost_of(message);
  peer->second.waiting.push_back(std::move(message));
  const std::optional<PortListener> listener = peer->second.listener;
  lock.unlock();
  if (listener) listener->inbox->run_or_post(telling(*listener, std::move(news)));
}

std::size_t PortHandle::unread_bytes() const {
  const std::scoped_lock lock(port_table.mutex);
  const auto peer = port_table.ports.find(port_table.ports.at(id_).peer);
  return peer == port_table.ports.end() ? 0 : peer->second.waiting_bytes;
}

void PortHandle::listen(const PortListener& listener) const {
  std::vector<PortNews> backlog;
  {
    const std::scoped_lock lock(port_table.mutex);
    PortState& state = port_table.ports.at(id_);
    state.listener = listener;
    for (const Message& message : state.waiting) {
      backlog.push_back({PortNews::Kind::message, id_, message.sent_by});
    }
    if (!port_table.ports.contains(state.peer)) backlog.push_back({PortNews::Kind::peer_closed, id_});
  }
  for (PortNews& news : backlog) {
    listener.inbox->run_or_post(telling(listener, std::move(news)));
  }
}

void PortHandle::stop_listening() const {
  const std::scoped_lock lock(port_table.mutex);
  port_table.ports.at(id_).listener.reset();
}

bool PortHandle::has_waiting_messages() const {
  const std::scoped_lock lock(port_table.mutex);
  return !port_table.ports.at(id_).waiting.empty();
}

std::optional<Message> PortHandle::take_message() const {
  const std::scoped_lock lock(port_table.mutex);
  PortState& state = port_table.ports.at(id_);
  if (state.waiting.empty()) return std::nullopt;
  state.waiting_bytes -= cost_of(state.waiting.front());
  std::optional<Message> message = std::move(state.waiting.front());
  state.waiting.pop_front();
  return message;
}

}  // namespace bulkhead::web
