#include "browser-process/network/preflight/preflight_cache.h"

#include <algorithm>

#include "browser-process/network/http/http_date.h"
#include "browser-process/network/preflight/cors_preflight.h"

namespace bulkhead {
namespace {

constexpr std::chrono::seconds kDefaultPreflightAge(5);     // The standard's.
constexpr std::chrono::seconds kLongestPreflightAge(7200);  // Chromium's.

// Together these hold the cache to a few MiB.
constexpr std::size_t kMostPreflights = 1024;
constexpr std::size_t kLargestPreflight = 4096;

}  // namespace

bool PreflightCache::allows(const Key& key, const msg::Request& request, TimePoint now) const {
  const auto found = entries_.find(key);
  return found != entries_.end() && now < found->second.expires &&
         check_preflight(request, found->second.answer);
}

void PreflightCache::store(const Key& key, const ResponseHead& answer, TimePoint now) {
  const std::string max_age = header_value(answer.headers, "Access-Control-Max-Age").value_or("");
  Entry entry{
      .expires = now + std::min(parse_seconds(max_age).value_or(kDefaultPreflightAge), kLongestPreflightAge)};
  for (const char* name : {"Access-Control-Allow-Methods", "Access-Control-Allow-Headers"}) {
    entry.answer.headers.push_back({name, header_value(answer.headers, name).value_or("")});
  }
  if (key.url.size() + size_of(entry.answer.headers) > kLargestPreflight) return;
  if (entries_.size() >= kMostPreflights) {
    entries_.erase(
        std::ranges::min_element(entries_, {}, [](const auto& each) { return each.second.expires; }));
  }
  entries_.insert_or_assign(key, std::move(entry));
}

}  // namespace bulkhead
