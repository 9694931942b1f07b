// A stream of bytes to a server, over TCP or TLS. It knows nothing of HTTP. It belongs to the network thread.
//
// One operation runs at a time, and each has a time limit. Handlers never run from inside a call, nor after
// the connection is destroyed, and they may destroy it.
#pragma once

#include <compare>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "browser-process/network/network_types.h"
#include "browser-process/network/transport/host_resolver.h"
#include "browser-process/network/transport/tls_context.h"
#include "common/result.h"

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
};

class Connection {
 public:
  using StatusHandler = std::function<void(Status)>;
  using BytesHandler = std::function<void(Result<std::string_view>)>;

  Connection(const ConnectionEnvironment& environment, Server server);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  // Resolves the name, tries its addresses in turn, and shakes hands.
  void connect(StatusHandler on_connected);
  void write(std::string bytes, StatusHandler on_written);
  // The bytes are valid during the call. There are none once the server has closed its side.
  void read(BytesHandler on_read);
  // Runs the handler if no other operation starts within the idle time-out.
  void idle(std::function<void()> on_expired);

  // Whether the server has neither closed the connection nor sent anything unasked.
  bool is_quiet() const;
  bool has_timed_out() const;

 private:
  class State;

  std::shared_ptr<State> state_;  // Shared with Asio, which uses the buffers until an operation has ended.
};

}  // namespace bulkhead
