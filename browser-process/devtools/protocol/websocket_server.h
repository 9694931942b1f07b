// HTTP and WebSocket on loopback, with no knowledge of the protocol that they carry. It belongs to the ui
// thread, and never calls back from inside a call to it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "browser-process/ui/ui_thread.h"

namespace bulkhead::devtools {

class WebSocket {
 public:
  virtual void send(std::string text) = 0;
  virtual void close() = 0;  // After what has been sent.

  // While this is true, whatever makes the messages should be held back.
  virtual bool is_congested() const = 0;
  // Calls back once all has been written, or the peer has gone.
  virtual void when_written(std::function<void()> callback) = 0;

 protected:
  ~WebSocket() = default;
};

// Its socket owns it, and destroys it on closing.
class WebSocketListener {
 public:
  virtual ~WebSocketListener() = default;
  virtual void on_message(std::string_view text) = 0;
};

// Each gives nothing for a path that it does not know.
struct WebSocketRoutes {
  std::function<std::optional<std::string>(std::string_view path, std::string_view host)> get_json;
  std::function<std::unique_ptr<WebSocketListener>(std::string_view path, WebSocket& socket)> connect;
};

class WebSocketServer {
 public:
  // Port zero picks a free one.
  static Result<std::unique_ptr<WebSocketServer>> listen(UiThread& ui, std::uint16_t port,
                                                         WebSocketRoutes routes);
  virtual ~WebSocketServer() = default;

  virtual std::uint16_t port() const = 0;
};

}  // namespace bulkhead::devtools
