// A script's end of a port: https://html.spec.whatwg.org/multipage/web-messaging.html#messageport
#pragma once

#include <string>

#include "renderer-process/web/scope/global_scope.h"
#include "renderer-process/web/services/messaging/message.h"

namespace bulkhead::web {

class MessagePort final : public dom::EventTarget, private ActiveObject {
 public:
  BULKHEAD_INTERFACE("MessagePort", &EventTarget::own_interface)

  // The hidden ports between a worker and its parent fire their events at a `stand_in`.
  MessagePort(GlobalScope& scope, PortHandle handle, dom::EventTarget* stand_in = nullptr);
  ~MessagePort() override;

  void trace(js::Tracer& tracer) const override;

  bool is_open() const { return static_cast<bool>(handle_); }
  bool has_waiting_messages() const { return handle_ && handle_.has_waiting_messages(); }
  void post_message(const js::Any& data, const TransferOrOptions& transfer);
  void start();
  void close() { detach(); }

  // Gives up the port, with the messages that wait in it.
  PortHandle detach();

 private:
  static void hear(const PortNews& news);
  const js::Cell& as_cell() const override { return *this; }
  bool can_still_fire_events() const override;
  void stop() override { close(); }
  void stop_waiting_for_messages();

  GlobalScope& scope_;
  PortHandle handle_;
  dom::EventTarget& target_;
  bool is_started_ = false;
};

}  // namespace bulkhead::web
