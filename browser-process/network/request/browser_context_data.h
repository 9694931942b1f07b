// What the network thread remembers for one browser context. Fetches share it, so it outlasts its disposal
// for as long as they do.
#pragma once

#include "browser-process/network/cache/http_cache.h"
#include "browser-process/network/cookies/cookie_jar.h"
#include "browser-process/network/hsts/hsts_store.h"
#include "browser-process/network/preflight/preflight_cache.h"

namespace bulkhead {

struct BrowserContextData {
  explicit BrowserContextData(std::size_t cache_bytes) : cache(cache_bytes) {}

  CookieJar cookies;
  HttpCache cache;
  PreflightCache preflights;
  HstsStore hsts;
};

}  // namespace bulkhead
