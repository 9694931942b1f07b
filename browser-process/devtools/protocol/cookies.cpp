#include "browser-process/devtools/protocol/cookies.h"

#include <algorithm>
#include <array>

#include "browser-process/network/cookies/cookie_parser.h"
#include "common/text.h"
#include "common/url/site.h"
#include "common/url/trustworthy.h"

namespace bulkhead::devtools {
namespace {

constexpr std::array<std::string_view, 3> kSameSiteNames{"None", "Lax", "Strict"};  // In SameSite's order.

SameSite same_site_in(const Params& params) {
  const auto* found = std::ranges::find(kSameSiteNames, params.text("sameSite", "Lax"));
  if (found == kSameSiteNames.end()) throw Params::invalid("sameSite", "must be Strict, Lax or None");
  return static_cast<SameSite>(found - kSameSiteNames.begin());
}

}  // namespace

JsonObject to_json(const Cookie& cookie) {
  JsonObject json = JsonObject()
                        .add("name", cookie.name)
                        .add("value", cookie.value)
                        .add("domain", cookie.domain)
                        .add("path", cookie.path)
                        .add("expires", cookie.expires ? cookie.expires->time_since_epoch().count() : -1)
                        .add("size", cookie.name.size() + cookie.value.size())
                        .add("httpOnly", cookie.is_http_only)
                        .add("secure", cookie.is_secure)
                        .add("session", !cookie.expires)
                        .add("sameSite", kSameSiteNames[static_cast<std::size_t>(cookie.same_site)]);
  if (cookie.partition.empty()) return json;
  return json.add("partitionKey", JsonObject()
                                      .add("topLevelSite", cookie.partition.top_level_site)
                                      .add("hasCrossSiteAncestor", cookie.partition.has_cross_site_ancestor));
}

CookiePartition partition_in(const Params& params) {
  if (!params.has("partitionKey")) return {};
  const Params key = params.object("partitionKey");
  const Site site = Site::of(Origin::of(or_throw(Url::parse(key.text("topLevelSite")))));
  if (site.is_opaque()) throw Params::invalid("topLevelSite", "must name a site");
  return {site.serialize(), key.flag("hasCrossSiteAncestor", false)};
}

Cookie cookie_in(const Params& params) {
  if (!params.has("url") && !params.has("domain")) throw Params::invalid("url", "or 'domain' is needed");
  const Url url = params.has("url") ? or_throw(Url::parse(params.text("url"))) : Url();
  if (params.has("url") && !url.is_http()) throw Params::invalid("url", "must be http: or https:");
  Cookie cookie{.domain = to_ascii_lower(params.text("domain", std::string(url.hostname()))),
                .path = params.text("path", "/"),
                .name = params.text("name"),
                .value = params.text("value"),
                .is_secure = params.flag("secure", false) || url.scheme() == "https",
                .is_http_only = params.flag("httpOnly", false),
                .same_site = same_site_in(params),
                .partition = partition_in(params)};
  if (const double expires = params.number("expires", -1); expires >= 0)
    cookie.expires = std::chrono::sys_seconds(std::chrono::seconds(static_cast<std::int64_t>(expires)));
  return cookie;
}

bool is_for(const Cookie& cookie, const Url& url) {
  return url.is_http() && domain_matches(url.hostname(), cookie.domain) &&
         path_matches(url.pathname(), cookie.path) && (!cookie.is_secure || is_potentially_trustworthy(url));
}

}  // namespace bulkhead::devtools
