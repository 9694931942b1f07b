// `--remote-debugging-port`: the front end that speaks the Chrome DevTools Protocol. Until a client connects
// it only listens. It belongs to the ui thread.
#pragma once

#include <memory>
#include <string>

#include "browser-process/devtools/protocol/websocket_server.h"
#include "browser-process/devtools/sessions/targets.h"

namespace bulkhead::devtools {

class DevToolsServer {
 public:
  static Result<std::unique_ptr<DevToolsServer>> start(Services services, std::uint16_t port);

  // The browser's WebSocket URL.
  std::string endpoint() const;

 private:
  explicit DevToolsServer(Services services);

  std::optional<std::string> get_json(std::string_view path, std::string_view host) const;
  std::string list_pages(std::string_view host) const;
  std::unique_ptr<WebSocketListener> connect(std::string_view path, WebSocket& socket);

  Services services_;
  std::string browser_path_;  // It differs in each run, so that an old URL never reaches a new browser.
  std::weak_ptr<Targets> targets_;
  std::unique_ptr<WebSocketServer> server_;
};

}  // namespace bulkhead::devtools
