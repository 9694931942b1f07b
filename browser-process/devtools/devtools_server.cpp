#include "browser-process/devtools/devtools_server.h"

#include <random>

#include "browser-process/devtools/domains/domains.h"
#include "browser-process/devtools/protocol/version.h"
#include "browser-process/devtools/sessions/client.h"

namespace bulkhead::devtools {
namespace {

constexpr std::string_view kPagePath = "/devtools/page/";

}  // namespace

DevToolsServer::DevToolsServer(Services services) : services_(std::move(services)) {
  std::random_device random;
  browser_path_ = fmt::format("/devtools/browser/{:08x}{:08x}", random(), random());
}

Result<std::unique_ptr<DevToolsServer>> DevToolsServer::start(Services services, std::uint16_t port) {
  std::unique_ptr<DevToolsServer> self(new DevToolsServer(std::move(services)));
  auto server = WebSocketServer::listen(self->services_.ui, port,
                                        {.get_json = std::bind_front(&DevToolsServer::get_json, self.get()),
                                         .connect = std::bind_front(&DevToolsServer::connect, self.get())});
  if (!server) return server.error();
  self->server_ = std::move(*server);
  return self;
}

std::string DevToolsServer::endpoint() const {
  return fmt::format("ws://127.0.0.1:{}{}", server_->port(), browser_path_);
}

std::optional<std::string> DevToolsServer::get_json(std::string_view path, std::string_view host) const {
  if (path.ends_with('/')) path.remove_suffix(1);
  if (path == "/json" || path == "/json/list") return list_pages(host);
  if (path != "/json/version") return std::nullopt;
  return JsonObject()
      .add("Browser", kProduct)
      .add("Protocol-Version", kProtocolVersion)
      .add("User-Agent", kUserAgent)
      .add("webSocketDebuggerUrl", fmt::format("ws://{}{}", host, browser_path_))
      .text();
}

std::string DevToolsServer::list_pages(std::string_view host) const {
  std::string pages;
  for (const auto& [id, tab] : services_.commands.tabs().all()) {
    const std::string target = Target{TargetType::page, id}.id();
    const DocumentHost* document = tab.main_frame().document();
    if (!pages.empty()) pages += ',';
    pages += JsonObject()
                 .add("id", target)
                 .add("type", "page")
                 .add("title", document != nullptr ? document->title() : "")
                 .add("url", tab.url().href())
                 .add("webSocketDebuggerUrl", fmt::format("ws://{}{}{}", host, kPagePath, target))
                 .text();
  }
  return "[" + pages + "]";
}

std::unique_ptr<WebSocketListener> DevToolsServer::connect(std::string_view path, WebSocket& socket) {
  Target root;
  if (path != browser_path_) {
    const auto page =
        path.starts_with(kPagePath) ? Target::parse(path.substr(kPagePath.size())) : std::nullopt;
    if (!page || page->type != TargetType::page || services_.commands.tabs().find(page->tab) == nullptr)
      return nullptr;
    root = *page;
  }
  std::shared_ptr<Targets> targets = targets_.lock();
  if (!targets) targets_ = targets = std::make_shared<Targets>(services_);
  return std::make_unique<Client>(socket, std::move(targets), root, make_domains);
}

}  // namespace bulkhead::devtools
