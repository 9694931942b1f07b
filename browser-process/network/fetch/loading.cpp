#include "browser-process/network/fetch/loading.h"

#include <algorithm>
#include <iterator>

#include "browser-process/network/fetch/data_url.h"
#include "browser-process/network/fetch/file_loader.h"
#include "browser-process/network/http/http_transaction.h"
#include "browser-process/network/http/memory_body.h"
#include "browser-process/network/preflight/cors_preflight.h"
#include "browser-process/network/rules/cors.h"
#include "browser-process/network/rules/request_headers.h"

namespace bulkhead {
namespace {

HeadHandler resume_with_head(FetchState& fetch) {
  return [&fetch](Result<ResponseHead> head) {
    if (!head) return fetch.resume(head.error());
    fetch.hop->head = std::move(*head);
    fetch.resume({});
  };
}

void start_transaction(FetchState& fetch, const HttpRequest& request, HeadHandler on_head) {
  fetch.hop->body =
      std::make_unique<HttpTransaction>(fetch.environment.io, fetch.environment.pool, request,
                                        fetch.network_bytes, fetch.hop->transfer, std::move(on_head));
}

PreflightCache::Key preflight_key(const FetchState& fetch) {
  return {fetch.requester.top_level_site_for(fetch.url()), serialized_origin(fetch),
          fetch.url().without_fragment().href(), includes_credentials(fetch)};
}

bool must_ask_first(const FetchState& fetch) {
  const msg::Request& request = fetch.request;
  if (fetch.has_response() || fetch.tainting != msg::ResponseType::cors || !needs_preflight(request))
    return false;
  const bool trusts_cache =
      request.cache == msg::CacheMode::standard || request.cache == msg::CacheMode::force_cache;
  return !trusts_cache || fetch.overrides.bypasses_cache ||
         !fetch.data->preflights.allows(preflight_key(fetch), request, SteadyClock().now());
}

Status accept_preflight(FetchState& fetch, const ResponseHead& answer) {
  if (Status allowed = check_cors_of(fetch, answer); !allowed) return allowed;
  if (Status allowed = check_preflight(fetch.request, answer); !allowed) return allowed;
  fetch.data->preflights.store(preflight_key(fetch), answer, SteadyClock().now());
  fetch.hop->body.reset();
  return {};
}

void answer_with(FetchState& fetch, const CachedResponse& cached, ResponseSource source) {
  fetch.hop->source = source;
  fetch.hop->head = cached.head;
  fetch.hop->body = std::make_unique<MemoryBody>(fetch.environment.io, cached.body);
}

}  // namespace

Result<Flow> load_local_url(FetchState& fetch) {
  const Url& url = fetch.url();
  if (fetch.has_response() || url.is_http()) return Flow::proceed;
  if (url.scheme() == "file") {
    fetch.hop->body = std::make_unique<FileLoader>(fetch.environment.io, fetch.environment.storage, url,
                                                   resume_with_head(fetch));
    return Flow::wait;
  }
  if (url.scheme() == "blob") {
    if (!fetch.blob) return fail("no blob has this URL");
    fetch.hop->head = {.headers = {{"Content-Type", std::move(fetch.blob->type)}}};
    fetch.hop->body = std::make_unique<MemoryBody>(fetch.environment.io, std::move(fetch.blob->bytes));
    return Flow::proceed;
  }
  if (url.scheme() != "data") return fail("{:.32}: URLs are not supported", url.scheme());
  Result<DataUrlContent> content = parse_data_url(url);
  if (!content) return content.error();
  if (fetch.request.method == "HEAD") content->body.clear();
  fetch.hop->head = {.headers = {{"Content-Type", std::move(content->type)}}};
  fetch.hop->body = std::make_unique<MemoryBody>(fetch.environment.io, std::move(content->body));
  return Flow::proceed;
}

Result<Flow> send_preflight(FetchState& fetch) {
  if (!must_ask_first(fetch)) return Flow::proceed;
  start_transaction(fetch, preflight_request(fetch), [&fetch](const Result<ResponseHead>& answer) {
    fetch.resume(answer ? accept_preflight(fetch, *answer) : answer.error());
  });
  return Flow::wait;
}

Result<Flow> answer_from_cache(FetchState& fetch) {
  if (fetch.has_response()) return Flow::proceed;
  const msg::CacheMode mode = fetch.overrides.bypasses_cache ? msg::CacheMode::reload : fetch.request.cache;
  HttpRequest& request = fetch.hop->http_request;
  const CacheTransaction& cache = fetch.hop->cache.emplace(
      fetch.data->cache, fetch.requester.top_level_site_for(fetch.url()), request, mode);
  if (const CachedResponse* cached = cache.usable_response()) {
    answer_with(fetch, *cached, ResponseSource::cache);
    return Flow::proceed;
  }
  if (mode == msg::CacheMode::only_if_cached) return fail("the response is not in the cache");
  std::ranges::copy(cache.conditions(), std::back_inserter(request.headers));
  return Flow::proceed;
}

Result<Flow> send_to_server(FetchState& fetch) {
  if (fetch.has_response()) return Flow::proceed;
  fetch.hop->source = ResponseSource::network;
  start_transaction(fetch, fetch.hop->http_request, resume_with_head(fetch));
  return Flow::wait;
}

void update_cache(FetchState& fetch) {
  Hop& hop = *fetch.hop;
  if (hop.source != ResponseSource::network) return;
  if (const CachedResponse* cached = hop.cache->confirm(hop.head))
    return answer_with(fetch, *cached, ResponseSource::confirmed_cache);
  hop.body = hop.cache->record(hop.head, std::move(hop.body));
}

}  // namespace bulkhead
