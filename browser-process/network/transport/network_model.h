// How the browser waits for its sockets: `--network-model`. Everything above this interface is the same under
// every model. These objects belong to the network thread, whichever threads do their work.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "browser-process/network/transport/route.h"

namespace bulkhead {

using StatusHandler = std::function<void(Status)>;
// It is given the time at which TCP had connected, which is before any TLS handshake.
using ConnectHandler = std::function<void(Result<TimePoint>)>;
using ReadHandler = std::function<void(Received)>;

// Handlers never run from inside a call, nor after the socket is destroyed, and they may destroy it.
class Socket {
 public:
  virtual ~Socket() = default;

  // Races the route's addresses, and shakes hands with the first to answer.
  virtual void connect(ConnectHandler on_connected) = 0;
  // If it fails, a read says so, after whatever the server had to say.
  virtual void write(std::string bytes) = 0;
  // One at a time.
  virtual void read(ReadHandler on_read) = 0;
  // Whether all has been written, and the server has neither closed the socket nor sent anything unasked.
  virtual bool is_quiet() { return false; }
};

class NetworkModel {
 public:
  virtual ~NetworkModel() = default;

  // The model outlives its sockets.
  virtual std::unique_ptr<Socket> make_socket(Route route) = 0;
  // If not, a socket carries one HTTP/1.0 request.
  virtual bool keeps_connections() const = 0;
};

}  // namespace bulkhead
