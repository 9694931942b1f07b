// Carries ports across processes. It belongs to the main thread.
//
// A port that is sent away stays here, and its messages are passed both ways through a pipe in the browser.
// The receiver makes a new pair of ports, and ties one of them to the pipe's other end. Once both ports of
// a pair are tied to pipes, no script here holds either, and the browser is asked to join the two pipes.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "ipc/messages/page.h"
#include "renderer-process/web/services/messaging/port_router.h"

namespace bulkhead::web {

class PortPipes {
 public:
  using Send = std::function<void(msg::FromRenderer)>;

  PortPipes(RendererId renderer, std::shared_ptr<loop::Inbox> inbox, Send send)
      : ids_(renderer), inbox_(std::move(inbox)), send_(std::move(send)) {}

  // Sends what `address` makes of the message, and then whatever was waiting in its ports.
  void send(Message message, const std::function<msg::FromRenderer(msg::ScriptMessage)>& address);
  Message receive(const msg::ScriptMessage& message);

  void deliver(const msg::PipeMessage& message);
  void forget(PipeId pipe);

 private:
  struct TiedPort {
    PortHandle port;
    std::uint64_t messages_received = 0;
  };

  void tie(PipeId pipe, PortHandle port);
  void listen(PipeId pipe);
  void pass_on(PipeId pipe, const PortNews& news);
  void join_if_only_forwarding(PipeId pipe);
  void close(PipeId pipe);

  IdMinter<PipeId> ids_;
  std::shared_ptr<loop::Inbox> inbox_;
  Send send_;
  std::shared_ptr<loop::Activity> activity_ = std::make_shared<loop::Activity>();
  std::map<PipeId, TiedPort> ports_;
  std::map<PortId, PipeId> pipes_by_port_;
};

}  // namespace bulkhead::web
