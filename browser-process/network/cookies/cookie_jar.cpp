#include "browser-process/network/cookies/cookie_jar.h"

#include <algorithm>
#include <iterator>

#include "common/text.h"
#include "common/url/trustworthy.h"

namespace bulkhead {
namespace {

std::string_view without_leading_dot(std::string_view domain) {
  return domain.substr(domain.starts_with('.') ? 1 : 0);
}

// Cookies are older than origins: schemes and ports share them.
Site cookie_site(std::string_view domain) {
  return Site::of({"http", std::string(without_leading_dot(domain))});
}

bool has_expired(const Cookie& cookie, WallTime now) {
  return cookie.expires && *cookie.expires <= now;
}

bool may_touch(const Cookie& cookie, const CookieAccess& access) {
  const bool has_grace = access.is_cross_site_post && cookie.allows_post_until > access.now;
  return (cookie.same_site <= access.reach || has_grace) && !(cookie.is_http_only && access.is_script);
}

bool is_same_cookie(const Cookie& cookie, const Cookie& old) {
  return old.name == cookie.name && old.domain == cookie.domain && old.path == cookie.path;
}

// Whether a server could take `cookie` for the secure one.
bool shadows_secure(const Cookie& cookie, const Cookie& old) {
  const std::string domain(without_leading_dot(cookie.domain));
  const std::string old_domain(without_leading_dot(old.domain));
  return old.is_secure && old.name == cookie.name && path_matches(cookie.path, old.path) &&
         (domain_matches(domain, '.' + old_domain) || domain_matches(old_domain, '.' + domain));
}

}  // namespace

CookieJar::Cookies& CookieJar::cookies_beside(const Cookie& cookie) {
  return by_site_[{cookie_site(cookie.domain), cookie.partition}];
}

std::vector<CookieJar::Key> CookieJar::keys_for(std::string_view host, const CookiePartition& partition) {
  std::vector<Key> keys{{cookie_site(host), {}}};
  if (!partition.empty()) keys.emplace_back(Site(keys.front().first), partition);
  return keys;
}

Status CookieJar::store(std::string_view line, const CookieAccess& access) {
  Result<Cookie> cookie = parse_cookie(line, access.url, access.partition, access.now);
  if (!cookie) return cookie.error();
  if (!may_touch(*cookie, access)) return fail("its SameSite or HttpOnly attribute rules out its sender");

  Cookies& cookies = cookies_beside(*cookie);
  remove_if(cookies, [&](const Cookie& old) { return has_expired(old, access.now); });
  for (const Cookie& old : cookies) {
    if (shadows_secure(*cookie, old) && !is_potentially_trustworthy(access.url))
      return fail("a Secure cookie has its name");
    if (is_same_cookie(*cookie, old) && old.is_http_only && access.is_script)
      return fail("an HttpOnly cookie has its name");
  }
  replace(cookies, std::move(*cookie), access.now);
  return {};
}

Status CookieJar::set(Cookie cookie) {
  cookie.domain = to_ascii_lower(cookie.domain);
  if (Status valid = check_cookie(cookie); !valid) return valid;
  Cookies& cookies = cookies_beside(cookie);
  replace(cookies, std::move(cookie), wall_time_now());
  return {};
}

void CookieJar::restore(std::vector<Cookie> saved, ChangeHandler on_change) {
  for (Cookie& cookie : saved) {
    if (has_expired(cookie, wall_time_now()) || !check_cookie(cookie)) {
      on_change(cookie, true);
      continue;
    }
    last_order_ = std::max(last_order_, cookie.creation_order);
    Cookies& cookies = cookies_beside(cookie);
    add(cookies, std::move(cookie));
  }
  on_change_ = std::move(on_change);
}

std::vector<Cookie> CookieJar::all() const {
  std::vector<Cookie> live;
  for (const auto& [site, cookies] : by_site_) {
    std::ranges::remove_copy_if(cookies, std::back_inserter(live),
                                [](const Cookie& cookie) { return has_expired(cookie, wall_time_now()); });
  }
  std::ranges::sort(live, {}, &Cookie::creation_order);
  return live;
}

void CookieJar::remove(const CookieFilter& filter) {
  for (auto& [site, cookies] : by_site_) {
    remove_if(cookies, [&](const Cookie& cookie) {
      return filter.name.value_or(cookie.name) == cookie.name &&
             filter.domain.value_or(cookie.domain) == cookie.domain &&
             filter.path.value_or(cookie.path) == cookie.path &&
             filter.partition.value_or(cookie.partition) == cookie.partition;
    });
  }
}

void CookieJar::clear_site(std::string_view host, const CookiePartition& partition) {
  for (const Key& key : keys_for(host, partition)) {
    if (auto cleared = by_site_.extract(key))
      remove_if(cleared.mapped(), [](const Cookie& /*cookie*/) { return true; });
  }
}

void CookieJar::replace(Cookies& cookies, Cookie cookie, WallTime now) {
  const auto is_replaced = std::bind_front(is_same_cookie, std::cref(cookie));
  const auto old = std::ranges::find_if(cookies, is_replaced);
  const bool keeps_place = old != cookies.end() && old->value == cookie.value;  // As in Chromium.
  cookie.creation_order = keeps_place ? old->creation_order : ++last_order_;
  if (keeps_place) cookie.allows_post_until = std::min(cookie.allows_post_until, old->allows_post_until);
  remove_if(cookies, is_replaced);
  if (!has_expired(cookie, now)) add(cookies, std::move(cookie));
  std::erase_if(by_site_, [](const auto& entry) { return entry.second.empty(); });
}

void CookieJar::add(Cookies& cookies, Cookie cookie) {
  if (cookies.size() >= kMostPerSite) remove_oldest(cookies);
  if (count_ >= kMostCookies) {
    remove_oldest(std::ranges::max_element(by_site_, {}, [](const auto& entry) {
                    return entry.second.size();
                  })->second);
  }
  if (on_change_ && cookie.expires) on_change_(cookie, false);
  cookies.push_back(std::move(cookie));
  ++count_;
}

void CookieJar::remove_if(Cookies& cookies, const std::function<bool(const Cookie&)>& is_unwanted) {
  for (const Cookie& cookie : cookies) {
    if (on_change_ && cookie.expires && is_unwanted(cookie)) on_change_(cookie, true);
  }
  count_ -= std::erase_if(cookies, is_unwanted);
}

// Secure cookies go last, so that a flood over plain HTTP cannot push them out.
void CookieJar::remove_oldest(Cookies& cookies) {
  const auto rank = [](const Cookie& cookie) { return std::pair(cookie.is_secure, cookie.creation_order); };
  const std::int64_t oldest = std::ranges::min_element(cookies, {}, rank)->creation_order;
  remove_if(cookies, [&](const Cookie& cookie) { return cookie.creation_order == oldest; });
}

std::string CookieJar::read(const CookieAccess& access) const {
  const std::string host = access.url.hostname();
  const std::string path = access.url.pathname();
  std::vector<const Cookie*> matches;
  for (const Key& key : keys_for(host, access.partition)) {
    const auto found = by_site_.find(key);
    if (found == by_site_.end()) continue;
    for (const Cookie& cookie : found->second) {
      if (!domain_matches(host, cookie.domain) || !path_matches(path, cookie.path)) continue;
      if (has_expired(cookie, access.now) || (cookie.is_secure && !is_potentially_trustworthy(access.url)))
        continue;
      if (may_touch(cookie, access)) matches.push_back(&cookie);
    }
  }
  std::ranges::sort(matches, {}, [](const Cookie* cookie) {
    return std::pair(-std::ssize(cookie->path), cookie->creation_order);
  });

  std::string header;
  for (const Cookie* cookie : matches) {
    if (!header.empty()) header += "; ";
    header += cookie->name.empty() ? cookie->value : cookie->name + '=' + cookie->value;
  }
  return header;
}

}  // namespace bulkhead
