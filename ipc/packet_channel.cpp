#include "ipc/packet_channel.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>

#include <list>
#include <utility>
#include <vector>

#include "common/io_timer.h"
#include "common/thread.h"
#include "common/trace.h"
#include "ipc/transport.h"

namespace bulkhead::ipc {
namespace {

namespace asio = boost::asio;

// After this many packets, the thread's other channels get their turn, so that one channel cannot starve
// them.
constexpr int kPacketsPerTurn = 64;

// Large packets come in bursts. Their overflow regions are freed this long after the first of a burst.
constexpr auto kOverflowLife = std::chrono::milliseconds(500);

// In a trace, a flow is the arrow from sending a packet to receiving it. Both ends count the packets in each
// direction, so they arrive at the same flow id without sending it.
std::uint64_t first_flow(std::uint32_t channel_number, bool from_first) {
  return (std::uint64_t{channel_number} << 33) | (std::uint64_t{from_first} << 32);
}

std::size_t backlog_cost(const Packet& packet) {
  return sizeof packet + packet.size();
}

}  // namespace

class PacketChannel::State : public std::enable_shared_from_this<State> {
 public:
  State(asio::io_context& io, Transport transport, std::uint32_t number, bool is_first, WhenFull when_full,
        PacketHandler on_packet, CloseHandler on_close)
      : io_(io),
        transport_(std::move(transport)),
        watcher_(io, transport_.socket().fd()),
        when_full_(when_full),
        on_packet_(std::move(on_packet)),
        on_close_(std::move(on_close)),
        outgoing_flows_(first_flow(number, is_first)),
        incoming_flows_(first_flow(number, !is_first)) {}

  void start() {
    watch_socket();
    schedule_turn();
  }

  // The owner is gone: no handler runs after this.
  void abandon() {
    closed_ = true;
    abandoned_ = true;
    watcher_.release();
    overflow_timer_.cancel();
  }

  void send(Packet& packet, std::string_view name) {
    thread_.check();
    if (closed_) return;
    const trace::Span span("ipc", "send", name);
    trace::record(trace::Phase::flow_start, outgoing_flows_ + ++sent_, "ipc", name);

    if (when_full_ == WhenFull::wait) transport_.poll_for_room(packet);
    if (backlog_.empty()) {
      const Result<bool> sent = transport_.try_send(packet);
      if (!sent) return close(sent.error());
      if (*sent) return plan_overflow_release();
    }
    if (when_full_ == WhenFull::wait) {
      const Status sent = transport_.send_waiting(packet);
      if (!sent && !transport_.socket().peer_is_gone()) return close(sent.error());
      return schedule_turn();  // While it waited, it may have consumed the wake-up for an incoming packet.
    }
    backlog_bytes_ += backlog_cost(packet);
    backlog_.push_back(std::exchange(packet, {}));
    if (backlog_bytes_ > kLargestBacklog) close(fail("it stopped reading its messages"));
  }

  std::optional<Incoming> wait_for(const std::function<bool(const Packet&)>& is_wanted) {
    thread_.check();
    BULKHEAD_CHECK(when_full_ == WhenFull::wait);
    schedule_turn();
    while (!closed_) {
      Result<Packet> packet = transport_.receive_waiting();
      if (!packet) {
        close(transport_.socket().peer_is_gone() ? std::nullopt : std::optional(packet.error()));
        break;
      }
      Incoming incoming{std::move(*packet), count_in()};
      if (is_wanted(incoming.packet)) return incoming;
      deferred_.push_back(std::move(incoming));
    }
    return std::nullopt;
  }

  void when_drained(std::function<void()> callback) {
    drain_callbacks_.push_back(std::move(callback));
    if (backlog_.empty()) schedule_turn();
  }

  void set_paused(bool paused) {
    thread_.check();
    if (std::exchange(paused_, paused) && !paused) schedule_turn();
  }

  std::size_t backlog_bytes() const { return backlog_bytes_; }
  std::uint64_t message_count() const { return sent_ + received_; }

 private:
  std::uint64_t count_in() { return incoming_flows_ + ++received_; }

  void watch_socket() {
    watcher_.async_wait(asio::posix::descriptor_base::wait_read,
                        [self = shared_from_this()](const boost::system::error_code& /*error*/) {
                          if (!self->closed_) self->on_socket_ready();
                        });
  }

  void on_socket_ready() {
    if (const Status drained = transport_.socket().drain(); !drained) return close(drained.error());
    if (!transport_.socket().peer_is_gone()) watch_socket();
    if (!turn_scheduled_) take_turn();
  }

  void schedule_turn() {
    if (std::exchange(turn_scheduled_, true)) return;
    asio::post(io_, [self = shared_from_this()] {
      self->turn_scheduled_ = false;
      if (!self->closed_) self->take_turn();
    });
  }

  void take_turn() {
    deliver_packets();
    // Last, because taking a packet's descriptors can swallow the wake-up that says there is room.
    flush_backlog();
    plan_overflow_release();
  }

  void plan_overflow_release() {
    if (!transport_.holds_overflow() || overflow_timer_.is_running() || abandoned_) return;
    overflow_timer_.start(kOverflowLife, [this] { transport_.release_overflow(); });
  }

  void deliver_packets() {
    Incoming incoming;  // Reused for each packet, so that its buffer is allocated once.
    for (int i = 0; i < kPacketsPerTurn; ++i) {
      if (closed_ || paused_) return;
      if (take_next(incoming)) {
        if (const Status handled = on_packet_(incoming); !handled) close(handled.error());
      } else if (transport_.socket().peer_is_gone()) {
        close(std::nullopt);  // Only now, after the peer's last packets have been delivered.
      } else if (transport_.prepare_to_sleep()) {
        return;
      } else {
        break;  // Poll again after the thread's other work, which the peer may be waiting for.
      }
    }
    schedule_turn();
  }

  bool take_next(Incoming& incoming) {
    if (!deferred_.empty()) {
      incoming = std::move(deferred_.front());
      deferred_.pop_front();
      return true;
    }
    const Result<bool> received = transport_.try_receive(incoming.packet);
    if (!received) close(received.error());
    if (!received || !*received) return false;
    incoming.flow = count_in();
    return true;
  }

  void flush_backlog() {
    for (; !closed_ && !backlog_.empty(); backlog_.pop_front()) {
      const Result<bool> sent = transport_.try_send(backlog_.front());
      if (!sent) return close(sent.error());
      if (!*sent) return;
      backlog_bytes_ -= backlog_cost(backlog_.front());
    }
    for (const std::function<void()>& callback : std::exchange(drain_callbacks_, {})) {
      if (!closed_) callback();
    }
  }

  void close(std::optional<Error> fault) {
    if (std::exchange(closed_, true)) return;
    backlog_.clear();
    backlog_bytes_ = 0;
    asio::post(io_, [self = shared_from_this(), fault = std::move(fault)] {
      if (!self->abandoned_) self->on_close_(fault);
    });
  }

  OwningThread thread_;
  asio::io_context& io_;
  Transport transport_;
  asio::posix::stream_descriptor watcher_;  // Borrows the transport's socket.
  IoTimer overflow_timer_{io_};
  WhenFull when_full_;
  PacketHandler on_packet_;
  CloseHandler on_close_;

  std::list<Packet> backlog_;
  std::size_t backlog_bytes_ = 0;
  std::vector<std::function<void()>> drain_callbacks_;
  std::list<Incoming> deferred_;  // What arrived during wait_for().

  std::uint64_t outgoing_flows_;
  std::uint64_t incoming_flows_;
  std::uint64_t sent_ = 0;
  std::uint64_t received_ = 0;
  bool turn_scheduled_ = false;
  bool paused_ = false;
  bool closed_ = false;
  bool abandoned_ = false;
};

Result<PacketChannel> PacketChannel::open(asio::io_context& io, Endpoint endpoint, WhenFull when_full,
                                          PacketHandler on_packet, CloseHandler on_close) {
  const std::uint32_t number = endpoint.channel_number;
  const bool is_first = endpoint.is_first;
  Result<Transport> transport = Transport::open(std::move(endpoint));
  if (!transport) return transport.error();
  try {
    auto state = std::make_shared<State>(io, std::move(*transport), number, is_first, when_full,
                                         std::move(on_packet), std::move(on_close));
    state->start();
    return PacketChannel(std::move(state));
  } catch (const boost::system::system_error& error) {
    return fail("cannot watch a channel: {}", error.code().message());
  }
}

PacketChannel& PacketChannel::operator=(PacketChannel&& other) noexcept {
  const PacketChannel replaced(std::move(*this));
  state_ = std::move(other.state_);
  return *this;
}

PacketChannel::~PacketChannel() {
  if (state_) state_->abandon();
}

void PacketChannel::send(Packet& packet, std::string_view name) {
  state_->send(packet, name);
}

std::optional<PacketChannel::Incoming> PacketChannel::wait_for(
    const std::function<bool(const Packet&)>& is_wanted) {
  return state_->wait_for(is_wanted);
}

void PacketChannel::when_drained(std::function<void()> callback) {
  state_->when_drained(std::move(callback));
}

void PacketChannel::set_paused(bool paused) {
  state_->set_paused(paused);
}

std::size_t PacketChannel::backlog_bytes() const {
  return state_->backlog_bytes();
}

std::uint64_t PacketChannel::message_count() const {
  return state_->message_count();
}

}  // namespace bulkhead::ipc
