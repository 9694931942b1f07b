// A stream of bytes to a server: it resolves the name, and gets a socket from the network model. It knows
// nothing of HTTP. It belongs to the network thread, and its handlers follow the rules of a Socket's.
#pragma once

#include <compare>
#include <functional>
#include <memory>
#include <string>

#include "browser-process/network/transport/connection_times.h"
#include "browser-process/network/transport/network_model.h"
#include "browser-process/network/types/network_types.h"
#include "common/io_timer.h"

namespace bulkhead {

struct Server {
  HostAndPort address;
  bool uses_tls = false;

  auto operator<=>(const Server&) const = default;
};

// What all connections share. Each part outlives them.
struct ConnectionEnvironment {
  boost::asio::io_context& io;
  const NetworkOptions& options;
  HostResolver& resolver;
  TlsContext& tls;
  NetworkModel& model;
};

class Connection {
 public:
  Connection(const ConnectionEnvironment& environment, Server server)
      : environment_(environment),
        server_(std::move(server)),
        idle_timer_(environment.io),
        tasks_(environment.io) {}

  void connect(StatusHandler on_connected);
  void write(std::string bytes);
  void read(ReadHandler on_read);
  // The next read gives these bytes again.
  void put_back(std::string bytes) { unread_ = std::move(bytes); }
  // Runs the handler if nothing is written within the idle time-out.
  void idle(std::function<void()> on_expired);

  // Whether the server has neither closed the connection nor sent anything unasked.
  bool is_quiet() const { return unread_.empty() && socket_->is_quiet(); }
  const ConnectionTimes& times() const { return times_; }

 private:
  Result<Route> route_to(const HostAndPort& target, Result<IpAddresses> addresses) const;

  ConnectionEnvironment environment_;
  Server server_;
  std::shared_ptr<HostResolver::Request> look_up_;
  std::unique_ptr<Socket> socket_;
  ConnectionTimes times_;
  std::string unread_;
  IoTimer idle_timer_;
  TaskScope tasks_;
};

}  // namespace bulkhead
