#include "browser-process/network/rules/clear_site_data.h"

#include <algorithm>

#include "browser-process/network/rules/cookie_access.h"
#include "browser-process/network/rules/cors.h"
#include "browser-process/storage/storage_service.h"
#include "common/http_rules.h"
#include "common/url/trustworthy.h"

namespace bulkhead {

Result<Flow> clear_site_data(FetchState& fetch) {
  const Url& url = fetch.url();
  const std::optional<std::string> header = header_value(fetch.hop->head.headers, "Clear-Site-Data");
  if (!header || fetch.hop->source != ResponseSource::network || !is_potentially_trustworthy(url) ||
      !includes_credentials(fetch))
    return Flow::proceed;
  const std::vector<std::string_view> types = split_header_value(*header);
  const auto names = [&](std::string_view type) {
    return std::ranges::count(types, type) > 0 || std::ranges::count(types, R"("*")") > 0;
  };

  const Requester& requester = fetch.requester;
  const Origin origin = Origin::of(url);
  if (names(R"("cookies")")) fetch.data->cookies.clear_site(url.hostname(), cookie_partition(requester, url));
  if (names(R"("cache")")) fetch.data->cache.remove_origin(requester.top_level_site_for(url), origin);
  if (!names(R"("storage")")) return Flow::proceed;

  const StorageKey key{origin, requester.is_first_party(url) ? std::nullopt : requester.top_level_site};
  fetch.environment.storage.clear_areas(requester.browser_context, key,
                                        fetch.tasks.bind([&fetch] { fetch.resume({}); }));
  return Flow::wait;
}

}  // namespace bulkhead
