// What the cache has to do with one HTTP request: it answers it, has the server confirm what it holds, or
// records the server's answer. https://fetch.spec.whatwg.org/#http-network-or-cache-fetch. Network thread.
#pragma once

#include <memory>
#include <optional>

#include "browser-process/network/cache/http_cache.h"
#include "browser-process/network/http/http_request.h"

namespace bulkhead {

class CacheTransaction {
 public:
  // `cache` outlives the transaction, and any reader that it returns.
  CacheTransaction(HttpCache& cache, Site top_level_site, const HttpRequest& request, msg::CacheMode mode);

  // The stored response, if it may be used without asking the server. Otherwise null.
  const CachedResponse* usable_response() const;
  // The headers that ask the server whether the stored response is still good.
  Headers conditions() const;

  // The stored response, brought up to date, if `answer` says that it is still good. Otherwise null.
  const CachedResponse* confirm(const ResponseHead& answer);
  // Returns a reader of `body` that stores the response once it is whole, if it is worth storing.
  std::unique_ptr<BodyReader> record(const ResponseHead& answer, std::unique_ptr<BodyReader> body);

 private:
  CachedResponse entry_for(ResponseHead head) const;

  HttpCache& cache_;
  HttpCache::Key key_;
  Headers request_headers_;
  bool is_safe_;
  msg::CacheMode mode_;
  std::optional<CachedResponse> cached_;
};

}  // namespace bulkhead
