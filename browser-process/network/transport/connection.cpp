#include "browser-process/network/transport/connection.h"

#include "common/log.h"
#include "common/system_resources.h"

namespace bulkhead {

void Connection::connect(StatusHandler on_connected) {
  const std::optional<HostAndPort> target = environment_.options.host_resolver_rules.apply(server_.address);
  if (!target) {
    return tasks_.bind(std::move(on_connected))(
        fail("cannot resolve {}: a host resolver rule maps it to ~NOTFOUND", server_.address.host));
  }
  const auto on_resolved = [this, target, on_connected = std::move(on_connected)](Result<IpAddresses> found) {
    times_.lookup_end = SteadyClock().now();
    Result<Route> route = route_to(*target, std::move(found));
    if (!route) return on_connected(route.error());
    log::debug("connecting to {}", route->name);
    socket_ = environment_.model.make_socket(std::move(*route));
    socket_->connect([this, on_connected](const Result<TimePoint>& tcp_connected_at) {
      if (!tcp_connected_at) return on_connected(tcp_connected_at.error());
      if (server_.uses_tls) times_.tls_start = *tcp_connected_at;
      times_.connect_end = SteadyClock().now();
      on_connected({});
    });
  };
  times_.lookup_start = SteadyClock().now();
  look_up_ = environment_.resolver.resolve(target->host, on_resolved);
}

// `target` is the server's address after the host resolver rules.
Result<Route> Connection::route_to(const HostAndPort& target, Result<IpAddresses> addresses) const {
  if (!addresses) return addresses.error();
  Result<TlsSession> tls =
      server_.uses_tls ? environment_.tls.start_session(server_.address.host) : TlsSession();
  if (!tls) return tls.error();

  std::string name = server_.address.serialize();
  if (target != server_.address) name += fmt::format(" (mapped to {})", target.serialize());
  if (const Status spare = check_spare_descriptors(); !spare)
    return fail("cannot connect to {}: {}", name, spare.error().message);
  return Route{.name = std::move(name),
               .addresses = interleave_families(*addresses),
               .port = target.port,
               .tls = std::move(*tls),
               .connect_timeout = environment_.options.connect_timeout,
               .silence_timeout = environment_.options.silence_timeout};
}

void Connection::write(std::string bytes) {
  idle_timer_.cancel();
  socket_->write(std::move(bytes));
}

void Connection::read(ReadHandler on_read) {
  if (unread_.empty()) return socket_->read(std::move(on_read));
  tasks_.bind(std::move(on_read))(Received{std::exchange(unread_, {})});
}

void Connection::idle(std::function<void()> on_expired) {
  idle_timer_.start(environment_.options.idle_timeout, std::move(on_expired));
}

}  // namespace bulkhead
