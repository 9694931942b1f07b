// Everything that the network thread owns. It starts no thread: it runs on the io_context that it is handed,
// and belongs to whichever thread runs that. Its methods are those of NetworkService, which documents them.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "browser-process/network/cache/http_cache.h"
#include "browser-process/network/cookies/cookie_jar.h"
#include "browser-process/network/network_service.h"
#include "browser-process/network/renderer_client.h"
#include "browser-process/network/transport/connection_pool.h"

namespace bulkhead {

class NetworkContext {
 public:
  NetworkContext(boost::asio::io_context& io, HostResolver& resolver, StorageService& storage, TlsContext tls,
                 NetworkOptions options, NetworkService::ViolationHandler on_violation);

  void add_renderer(RendererId renderer, ipc::Endpoint endpoint);
  void remove_renderer(RendererId renderer);
  void start_navigation(NavigationId navigation, Url url, NavigationCallbacks callbacks,
                        const NavigationSource& source);
  void cancel_navigation(NavigationId navigation);
  void register_document(DocumentToken token);
  void revoke_document(DocumentId document);
  TrafficByRenderer traffic() const;

 private:
  Result<NavigationResponse> on_navigation_response(NavigationId navigation, const Status& status);
  void cut_off(RendererId renderer, Error reason);

  NetworkOptions options_;
  NetworkService::ViolationHandler on_violation_;
  TlsContext tls_;
  ConnectionPool pool_;
  CookieJar cookies_;
  HttpCache cache_;
  FetchEnvironment environment_;

  std::map<NavigationId, std::unique_ptr<Fetch>> loading_navigations_;
  std::map<NavigationId, std::unique_ptr<Fetch>> answered_navigations_;
  DocumentRegistry documents_;
  std::map<RendererId, RendererClient> renderers_;
};

}  // namespace bulkhead
