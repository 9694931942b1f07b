#include "browser-process/network/rules/cookie_access.h"

#include "browser-process/network/rules/cors.h"
#include "common/log.h"

namespace bulkhead {
namespace {

// As in Chromium, the sites that a request was redirected through do not count.
CookieAccess request_cookie_access(const FetchState& fetch) {
  const Requester& requester = fetch.requester;
  const Url& url = fetch.url();
  CookieAccess access{.url = url, .reach = SameSite::none, .partition = cookie_partition(requester, url)};
  const bool is_own_doing = !requester.origin || Site::of(*requester.origin) == Site::of(Origin::of(url));
  if (is_own_doing && requester.is_first_party(url)) {
    access.reach = SameSite::strict;
  } else if (requester.target == Requester::Target::tab) {
    access.is_cross_site_post = fetch.request.method != "GET";
    if (!access.is_cross_site_post) access.reach = SameSite::lax;
  }
  return access;
}

}  // namespace

CookieAccess script_cookie_access(const DocumentToken& document, const Url& url) {
  const Requester requester = Requester::of(document);
  return {.url = url,
          .reach = requester.is_first_party(url) ? SameSite::strict : SameSite::none,
          .is_script = true,
          .partition = cookie_partition(requester, url)};
}

CookiePartition cookie_partition(const Requester& requester, const Url& url) {
  const Site site = requester.top_level_site_for(url);
  if (site.is_opaque()) return {};  // It has no name to keep cookies under.
  return {site.serialize(), !requester.is_first_party(url)};
}

void attach_cookies(FetchState& fetch) {
  if (!fetch.url().is_http() || !includes_credentials(fetch)) return;
  std::string cookies = fetch.data->cookies.read(request_cookie_access(fetch));
  if (!cookies.empty()) fetch.hop->http_request.headers.push_back({"Cookie", std::move(cookies)});
}

void store_cookies(FetchState& fetch) {
  const std::vector<std::string_view> lines = fetch.hop->head.values("Set-Cookie");
  if (lines.empty() || fetch.hop->source != ResponseSource::network || !includes_credentials(fetch)) return;
  CookieAccess access = request_cookie_access(fetch);
  if (fetch.requester.target == Requester::Target::tab) access.reach = SameSite::strict;  // It may set any.
  for (const std::string_view line : lines) {
    const Status stored = fetch.data->cookies.store(line, access);
    if (!stored) log::debug("{}: refused a cookie: {}", fetch.url().hostname(), stored.error().message);
  }
}

}  // namespace bulkhead
