#include "browser-process/network/network_context.h"

#include "browser-process/network/models/models.h"
#include "browser-process/storage/storage_service.h"

namespace bulkhead {

NetworkContext::NetworkContext(boost::asio::io_context& io, HostResolver& resolver, StorageService& storage,
                               TlsContext tls, NetworkOptions options,
                               NetworkService::ViolationHandler on_violation)
    : options_(std::move(options)),
      on_violation_(std::move(on_violation)),
      tls_(std::move(tls)),
      model_(make_network_model(options_.model, io)),
      pool_({.io = io, .options = options_, .resolver = resolver, .tls = tls_, .model = *model_}),
      environment_{.io = io, .options = options_, .pool = pool_, .storage = storage} {
  BrowserContextData& data = *data_of({});
  SavedNetworkData saved = storage.take_saved_network_data();
  data.cookies.restore(std::move(saved.cookies), std::bind_front(&StorageService::save_cookie, &storage));
  data.hsts.restore(saved.hsts, std::bind_front(&StorageService::save_hsts, &storage), wall_time_now());
}

std::shared_ptr<BrowserContextData> NetworkContext::data_of(BrowserContextId browser_context) {
  thread_.check();
  std::shared_ptr<BrowserContextData>& data = browser_contexts_[browser_context];
  if (!data) data = std::make_shared<BrowserContextData>(options_.cache_bytes);
  return data;
}

void NetworkContext::dispose_browser_context(BrowserContextId browser_context) {
  thread_.check();
  BULKHEAD_CHECK(static_cast<bool>(browser_context));
  browser_contexts_.erase(browser_context);
}

void NetworkContext::override_requests(TabId tab, RequestOverrides overrides) {
  thread_.check();
  environment_.overrides.erase(tab);
  if (overrides.bypasses_cache || !overrides.headers.empty())
    environment_.overrides[tab] = std::move(overrides);
}

void NetworkContext::add_renderer(RendererId renderer, ipc::Endpoint endpoint) {
  thread_.check();
  pool_.give_way();
  const auto on_violation = [this, renderer](Error reason) { cut_off(renderer, std::move(reason)); };
  RendererClient& client =
      renderers_.try_emplace(renderer, renderer, environment_, documents_, on_violation).first->second;
  if (const Status added = client.add_channel(std::move(endpoint)); !added) cut_off(renderer, added.error());
}

void NetworkContext::remove_renderer(RendererId renderer) {
  thread_.check();
  renderers_.erase(renderer);
  std::erase_if(documents_,
                [renderer](const auto& entry) { return entry.second.token.renderer == renderer; });
}

void NetworkContext::cut_off(RendererId renderer, Error reason) {
  on_violation_(renderer, std::move(reason));
  remove_renderer(renderer);
}

void NetworkContext::start_navigation(NavigationId navigation, Url url, NavigationCallbacks callbacks,
                                      const NavigationSource& source) {
  thread_.check();
  std::unique_ptr<Fetch>& fetch = loading_navigations_[navigation];
  fetch = Fetch::for_navigation(environment_, data_of(source.browser_context), navigation, std::move(url),
                                source);
  fetch->start([this, navigation, on_response = std::move(callbacks.on_response)](
                   const Status& status) { on_response(on_navigation_response(navigation, status)); },
               std::move(callbacks.on_redirect));
}

Result<NavigationResponse> NetworkContext::on_navigation_response(NavigationId navigation,
                                                                  const Status& status) {
  auto entry = loading_navigations_.extract(navigation);
  if (!status) return status.error();
  return answered_navigations_.insert(std::move(entry)).position->second->response_for_ui();
}

void NetworkContext::read_navigation_body(NavigationId navigation, ChunkHandler on_chunk) {
  thread_.check();
  const auto found = answered_navigations_.find(navigation);
  if (found == answered_navigations_.end()) return on_chunk(fail("the response is no longer held"));
  found->second->lift_size_limit();
  found->second->read(std::move(on_chunk));
}

void NetworkContext::cancel_navigation(NavigationId navigation) {
  thread_.check();
  loading_navigations_.erase(navigation);
  answered_navigations_.erase(navigation);
}

void NetworkContext::register_document(const DocumentToken& token) {
  thread_.check();
  auto navigation = answered_navigations_.extract(token.navigation);
  if (!renderers_.contains(token.renderer)) return;  // It has been cut off, and ui has yet to hear.
  RegisteredDocument registered{token, data_of(token.browser_context)};
  if (navigation) registered.navigation = std::move(navigation.mapped());
  documents_.emplace(token.document, std::move(registered));
}

void NetworkContext::revoke_document(DocumentId document) {
  thread_.check();
  const auto revoked = documents_.extract(document);
  if (revoked) renderers_.at(revoked.mapped().token.renderer).end_requests_of(document);
}

TrafficByRenderer NetworkContext::traffic() const {
  thread_.check();
  TrafficByRenderer traffic;
  for (const auto& [renderer, client] : renderers_) {
    traffic.emplace(renderer, client.traffic());
  }
  return traffic;
}

}  // namespace bulkhead
