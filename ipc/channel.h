// A typed, ordered, two-way conversation between a browser thread and a renderer thread. Each end belongs
// to the thread that opened it. No order holds between one channel and another.
//
// `Outgoing` and `Incoming` are variants of plain structs, from ipc/messages/.
#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "common/trace.h"
#include "ipc/codec.h"
#include "ipc/packet_channel.h"

namespace bulkhead::ipc {

template <typename Outgoing, typename Incoming>
class Channel {
 public:
  using MessageHandler = std::function<void(Incoming&&)>;

  // The handlers run from `io`, never from inside a call to the channel, and may destroy the channel.
  // A malformed message closes it with a fault.
  static Result<Channel> open(boost::asio::io_context& io, Endpoint endpoint, WhenFull when_full,
                              MessageHandler on_message, CloseHandler on_close) {
    auto on_packet = [on_message = std::move(on_message)](PacketChannel::Incoming& incoming) {
      return deliver(incoming, on_message);
    };
    Result<PacketChannel> packets =
        PacketChannel::open(io, std::move(endpoint), when_full, std::move(on_packet), std::move(on_close));
    if (!packets) return packets.error();
    return Channel(std::move(*packets));
  }

  // Does nothing once the channel has closed.
  void send(Outgoing message) {
    Encoder(outgoing_, Encoder::LongText::take).write(message);
    packets_.send(outgoing_, message_name(message));
    outgoing_.clear();
  }

  // Blocks until a `Reply` comes, or the peer is gone. Other messages are kept, in order, for afterwards.
  // Only a renderer does this, and only where the web forces it to.
  template <typename Reply>
  std::optional<Reply> wait_for() {
    std::optional<PacketChannel::Incoming> incoming = packets_.wait_for([](const Packet& packet) {
      return packet.bytes.starts_with(static_cast<char>(boost::mp11::mp_find<Incoming, Reply>::value));
    });
    std::optional<Reply> reply;
    const auto keep = [&](Incoming message) { reply = std::get<Reply>(std::move(message)); };
    if (!incoming || !deliver(*incoming, keep)) return std::nullopt;
    return reply;
  }

  // Blocks until the next message, whatever it is, and passes it to `handler`. False if the peer is gone.
  // Use either this or wait_for() on a channel, as it overtakes the messages that wait_for() has kept.
  bool wait_for_next(const MessageHandler& handler) {
    std::optional<PacketChannel::Incoming> incoming = packets_.wait_for([](const Packet&) { return true; });
    return incoming && deliver(*incoming, handler);
  }

  // Back-pressure: a stream stops its source while there is a backlog, and goes on from `when_drained`.
  std::size_t backlog_bytes() const { return packets_.backlog_bytes(); }
  void when_drained(std::function<void()> callback) { packets_.when_drained(std::move(callback)); }

  // Back-pressure on the peer: while paused, no message is delivered, so its queue fills. Sending goes on.
  // A peer that goes away meanwhile is reported after the pause, behind its last messages.
  void set_paused(bool paused) { packets_.set_paused(paused); }

  // Sent and received.
  std::uint64_t message_count() const { return packets_.message_count(); }

 private:
  explicit Channel(PacketChannel packets) : packets_(std::move(packets)) {}

  static Status deliver(PacketChannel::Incoming& incoming, const MessageHandler& handler) {
    Incoming message;
    Decoder decoder(incoming.packet);
    decoder.read(message);
    if (const Status decoded = decoder.finish(); !decoded) return decoded.error();
    const trace::Span span("ipc", message_name(message));
    trace::record(trace::Phase::flow_finish, incoming.flow, "ipc", message_name(message));
    handler(std::move(message));
    return {};
  }

  PacketChannel packets_;
  Packet outgoing_;  // Kept for its buffer.
};

}  // namespace bulkhead::ipc
