// Everything that the network thread owns. It starts no thread, though a model may: it runs on the io_context
// that it is handed, and belongs to whichever thread runs that. Its methods are those of NetworkService,
// which documents them.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "browser-process/network/network_service.h"
#include "browser-process/network/renderer_client.h"
#include "browser-process/network/request/browser_context_data.h"
#include "browser-process/network/transport/connection_pool.h"
#include "common/thread.h"

namespace bulkhead {

class NetworkContext {
 public:
  NetworkContext(boost::asio::io_context& io, HostResolver& resolver, StorageService& storage, TlsContext tls,
                 NetworkOptions options, NetworkService::ViolationHandler on_violation);

  void add_renderer(RendererId renderer, ipc::Endpoint endpoint);
  void remove_renderer(RendererId renderer);
  void start_navigation(NavigationId navigation, Url url, NavigationCallbacks callbacks,
                        const NavigationSource& source);
  void read_navigation_body(NavigationId navigation, ChunkHandler on_chunk);
  void cancel_navigation(NavigationId navigation);
  void register_document(const DocumentToken& token);
  void revoke_document(DocumentId document);
  TrafficByRenderer traffic() const;
  void dispose_browser_context(BrowserContextId browser_context);
  CookieJar& cookies(BrowserContextId browser_context) { return data_of(browser_context)->cookies; }
  void observe_requests(RequestObserver observer) { environment_.observer = std::move(observer); }
  void override_requests(TabId tab, RequestOverrides overrides);

 private:
  Result<NavigationResponse> on_navigation_response(NavigationId navigation, const Status& status);
  std::shared_ptr<BrowserContextData> data_of(BrowserContextId browser_context);
  void cut_off(RendererId renderer, Error reason);

  OwningThread thread_;
  NetworkOptions options_;
  NetworkService::ViolationHandler on_violation_;
  TlsContext tls_;
  std::unique_ptr<NetworkModel> model_;
  ConnectionPool pool_;
  std::map<BrowserContextId, std::shared_ptr<BrowserContextData>> browser_contexts_;
  FetchEnvironment environment_;

  std::map<NavigationId, std::unique_ptr<Fetch>> loading_navigations_;
  std::map<NavigationId, std::unique_ptr<Fetch>> answered_navigations_;
  DocumentRegistry documents_;
  std::map<RendererId, RendererClient> renderers_;
};

}  // namespace bulkhead
