#include "renderer-process/web/services/messaging/port_pipes.h"

#include "common/log.h"
#include "renderer-process/web/services/messaging/message.h"

namespace bulkhead::web {
namespace {

// Another site could otherwise fill this process through a port that no script here reads.
constexpr std::size_t kMostUnreadBytes = std::size_t{128} << 20;

}  // namespace

void PortPipes::send(Message message, const std::function<msg::FromRenderer(msg::ScriptMessage)>& address) {
  std::vector<PipeId> pipes;
  for (PortHandle& port : message.ports) {
    tie(pipes.emplace_back(ids_.next()), std::move(port));
  }
  send_(address({message.data.bytes(), pipes}));
  for (const PipeId pipe : pipes) {
    listen(pipe);
  }
  for (const PipeId pipe : pipes) {
    join_if_only_forwarding(pipe);
  }
}

Message PortPipes::receive(const msg::ScriptMessage& message) {
  Message received{js::SerializedValue(message.bytes)};
  for (const PipeId pipe : message.pipes) {
    auto [for_script, for_pipe] = PortHandle::make_pair();
    received.ports.push_back(std::move(for_script));
    tie(pipe, std::move(for_pipe));
    listen(pipe);
  }
  return received;
}

void PortPipes::deliver(const msg::PipeMessage& message) {
  Message received = receive(message.message);  // Even if it is dropped, so that its own pipes are closed.
  const auto found = ports_.find(message.pipe);
  if (found == ports_.end()) return;
  ++found->second.messages_received;
  const PortHandle& port = found->second.port;
  if (port.unread_bytes() <= kMostUnreadBytes) return port.post(std::move(received));
  log::warn("closing a port that has {} MiB of unread messages", kMostUnreadBytes >> 20);
  close(message.pipe);
}

void PortPipes::forget(PipeId pipe) {
  if (const auto tied = ports_.extract(pipe)) pipes_by_port_.erase(tied.mapped().port.id());
}

void PortPipes::tie(PipeId pipe, PortHandle port) {
  forget(pipe);
  pipes_by_port_[port.id()] = pipe;
  ports_[pipe] = {std::move(port)};
}

void PortPipes::listen(PipeId pipe) {
  ports_.at(pipe).port.listen(
      {inbox_, activity_, [this, pipe](const PortNews& news) { pass_on(pipe, news); }});
}

void PortPipes::pass_on(PipeId pipe, const PortNews& news) {
  const auto found = ports_.find(pipe);
  if (found == ports_.end()) return;
  if (news.kind == PortNews::Kind::peer_closed) return close(pipe);
  std::optional<Message> message = found->second.port.take_message();
  if (!message) return;
  if (fits_in_channel(*message)) {
    send(std::move(*message),
         [pipe](msg::ScriptMessage sent) { return msg::PipeMessage{pipe, std::move(sent)}; });
  } else {
    log::warn("dropping a port's message that is too large for another process");
  }
  join_if_only_forwarding(pipe);
}

void PortPipes::join_if_only_forwarding(PipeId pipe) {
  const auto first = ports_.find(pipe);
  if (first == ports_.end()) return;
  const auto other_pipe = pipes_by_port_.find(first->second.port.peer());
  if (other_pipe == pipes_by_port_.end()) return;
  const TiedPort& second = ports_.at(other_pipe->second);
  if (first->second.port.has_waiting_messages() || second.port.has_waiting_messages()) return;
  send_(msg::JoinPipes{{pipe, first->second.messages_received},
                       {other_pipe->second, second.messages_received}});
}

void PortPipes::close(PipeId pipe) {
  forget(pipe);
  send_(msg::ClosePipe{pipe});
}

}  // namespace bulkhead::web
