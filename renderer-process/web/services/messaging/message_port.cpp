#include "renderer-process/web/services/messaging/message_port.h"

#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "renderer-process/web/scope/inspect.h"
#include "renderer-process/web/services/messaging/bindings.h"
#include "renderer-process/web/services/messaging/message.h"
#include "renderer-process/web/values/events/event_kinds.h"

namespace bulkhead::web {
namespace {

// This thread's ports that may still get a message.
thread_local std::unordered_map<PortId, MessagePort*> listening_ports;

// The ports that a MessagePort of this thread holds, whether or not it listens.
thread_local std::unordered_set<PortId> held_ports;

class MessageChannel final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("MessageChannel", nullptr)

  MessageChannel(MessagePort& first, MessagePort& second) : first_(first), second_(second) {}

  static js::Root<MessageChannel> create() {
    auto [first, second] = PortHandle::make_pair();
    const auto first_port = js::make<MessagePort>(GlobalScope::current(), std::move(first));
    const auto second_port = js::make<MessagePort>(GlobalScope::current(), std::move(second));
    return js::make<MessageChannel>(*first_port, *second_port);
  }

  void trace(js::Tracer& tracer) const override {
    tracer(&first_);
    tracer(&second_);
  }

  MessagePort& first() const { return first_; }
  MessagePort& second() const { return second_; }

 private:
  MessagePort& first_;
  MessagePort& second_;
};

}  // namespace

MessagePort::MessagePort(GlobalScope& scope, PortHandle handle, dom::EventTarget* stand_in)
    : scope_(scope), handle_(std::move(handle)), target_(stand_in != nullptr ? *stand_in : *this) {
  held_ports.insert(handle_.id());
}

// A global stops its listening ports before it can be collected, so a port that still listens has a live one.
MessagePort::~MessagePort() {
  if (listening_ports.contains(handle_.id())) stop_waiting_for_messages();
  held_ports.erase(handle_.id());
}

void MessagePort::trace(js::Tracer& tracer) const {
  EventTarget::trace(tracer);
  tracer(&scope_);
  tracer(&target_);
  if (const auto peer = listening_ports.find(handle_ ? handle_.peer() : PortId());
      peer != listening_ports.end())
    tracer(peer->second);
}

// Otherwise a hidden port lives as long as its stand-in, and any other as long as the peer that could post to
// it. https://html.spec.whatwg.org/multipage/web-messaging.html#ports-and-garbage-collection
bool MessagePort::can_still_fire_events() const {
  return has_waiting_messages() || (&target_ == this && !held_ports.contains(handle_.peer()));
}

void MessagePort::post_message(const js::Any& data, const TransferOrOptions& transfer) {
  const auto* options = std::get_if<SerializeOptions>(&transfer);
  // A script's port may be sent to another process with this still waiting in it. A worker's hidden one
  // cannot.
  Message message =
      pack_message(data, options != nullptr ? options->transfer : std::get<TransferList>(transfer),
                   &target_ == this ? js::Reach::any_process : js::Reach::this_process, this);
  if (handle_) handle_.post(std::move(message));
}

void MessagePort::start() {
  if (!handle_ || scope_.is_shut_down() || std::exchange(is_started_, true)) return;
  listening_ports[handle_.id()] = this;
  scope_.add_active(*this);
  handle_.listen({scope_.agent().pump().inbox(), scope_.environment().activity, hear});
}

void MessagePort::hear(const PortNews& news) {
  const auto found = listening_ports.find(news.port);
  if (found == listening_ports.end()) return;
  const js::Root<MessagePort> port = found->second;
  if (news.kind == PortNews::Kind::peer_closed) return port->stop_waiting_for_messages();

  port->scope_.tasks().post({.source = loop::TaskSource::posted_message,
                             .name = "message to " + describe_cell(port->target_),
                             .queued_by = news.sent_by,
                             .steps = [port] {
                               std::optional<Message> message =
                                   port->handle_ ? port->handle_.take_message() : std::nullopt;
                               if (message) port->target_.fire(*make_message_event(std::move(*message)));
                             }});
}

void MessagePort::stop_waiting_for_messages() {
  listening_ports.erase(handle_.id());
  scope_.remove_active(*this);
}

PortHandle MessagePort::detach() {
  stop_waiting_for_messages();
  held_ports.erase(handle_.id());
  if (handle_) handle_.stop_listening();
  return std::move(handle_);
}

void bind_messaging() {
  using enum FieldType;
  bind_event_kind(message_event_interface, js::kEverywhere,
                  {{"data", nullable},
                   {"origin", string},
                   {"lastEventId", string},
                   {"source", nullable},
                   {"ports", list}});
  js::Binder<MessageChannel>(js::kEverywhere)
      .constructor(MessageChannel::create)
      .getter("port1", &MessageChannel::first)
      .getter("port2", &MessageChannel::second);

  js::Binder<MessagePort>(js::kEverywhere)
      .method("postMessage", &MessagePort::post_message)
      .method("start", &MessagePort::start)
      .method("close", &MessagePort::close)
      .attribute(
          "onmessage", [](MessagePort& port) { return port.event_handler("message"); },
          [](MessagePort& port, const js::Value& handler) {
            port.set_event_handler("message", handler);
            port.start();
          });

  js::Binder<GlobalScope>(0).method("structuredClone", [](GlobalScope& /*self*/, const js::Any& value,
                                                          const SerializeOptions& options) {
    return make_message_event(pack_message(value, options.transfer, js::Reach::this_process))->field("data");
  });
}

}  // namespace bulkhead::web
