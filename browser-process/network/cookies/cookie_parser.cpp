#include "browser-process/network/cookies/cookie_parser.h"

#include <algorithm>
#include <map>

#include "common/text.h"
#include "common/url/host.h"
#include "common/url/site.h"
#include "common/url/trustworthy.h"

namespace bulkhead {
namespace {

// The standard's limits.
constexpr std::size_t kLargestCookie = 4096;
constexpr std::size_t kLargestAttribute = 1024;
constexpr std::chrono::seconds kLongestLife = std::chrono::days(400);

// Chromium's grace, for sign-in flows that post back to a site whose cookies predate SameSite.
constexpr std::chrono::seconds kPostGrace = std::chrono::minutes(2);

using CookieAttributes = std::map<std::string, std::string_view>;

CookieAttributes parse_attributes(std::string_view text) {
  CookieAttributes attributes;
  for (const std::string_view attribute : split(text, ";")) {
    const std::size_t equals = attribute.find('=');
    const std::string_view value = equals == std::string_view::npos ? "" : trim(attribute.substr(equals + 1));
    if (value.size() <= kLargestAttribute)
      attributes[to_ascii_lower(trim(attribute.substr(0, equals)))] = value;
  }
  return attributes;
}

std::optional<WallTime> expiry_of(CookieAttributes& attributes, WallTime now) {
  const std::optional<std::chrono::seconds> age = parse_seconds(attributes["max-age"]);
  const std::optional<WallTime> expires = age ? now + *age : parse_http_date(attributes["expires"]);
  return expires ? std::optional(std::min(*expires, now + kLongestLife)) : std::nullopt;
}

std::string default_path(const Url& url) {
  const std::string path = url.pathname();
  return path.substr(0, std::max<std::size_t>(path.rfind('/'), 1));
}

Result<std::string> domain_of(std::string_view attribute, const std::string& host) {
  if (attribute.starts_with('.')) attribute.remove_prefix(1);
  const std::string domain = to_ascii_lower(attribute);
  if (domain.empty() || (domain == host && is_ip_address(host))) return host;
  if (is_ip_address(host) || !domain_matches(host, '.' + domain)) return fail("its Domain is not the host's");
  // Only below a public suffix does a name share a site with its subdomains.
  const bool is_public_suffix = Site::of({"http", domain}) != Site::of({"http", "sub." + domain});
  if (domain == host) return is_public_suffix ? host : '.' + host;
  if (is_public_suffix || Site::of({"http", domain}) != Site::of({"http", host})) {
    return fail("its Domain is a public suffix");
  }
  return '.' + domain;
}

std::optional<SameSite> same_site_of(std::string_view attribute) {
  if (equals_ignoring_case(attribute, "none")) return SameSite::none;
  if (equals_ignoring_case(attribute, "lax")) return SameSite::lax;
  if (equals_ignoring_case(attribute, "strict")) return SameSite::strict;
  return std::nullopt;
}

bool keeps_promise_of_prefix(const Cookie& cookie) {
  const std::string start = to_ascii_lower(cookie.name.empty() ? cookie.value : cookie.name);
  const bool is_for_host = start.starts_with("__host-");
  if (!is_for_host && !start.starts_with("__secure-")) return true;
  if (cookie.name.empty() || !cookie.is_secure) return false;
  return !is_for_host || (cookie.path == "/" && !cookie.domain.starts_with('.'));
}

bool has_control_character(std::string_view text) {
  return std::ranges::any_of(text, [](unsigned char c) { return (c < ' ' && c != '\t') || c == 0x7f; });
}

}  // namespace

Result<Cookie> parse_cookie(std::string_view line, const Url& url, const CookiePartition& partition,
                            WallTime now) {
  if (has_control_character(line)) return fail("it has a control character");
  const std::string_view pair = line.substr(0, line.find(';'));
  const std::size_t equals = pair.find('=');
  const bool has_name = equals != std::string_view::npos;
  CookieAttributes attributes = parse_attributes(line.substr(pair.size()));
  Result<std::string> domain = domain_of(attributes["domain"], url.hostname());
  if (!domain) return domain.error();

  const std::optional<SameSite> same_site = same_site_of(attributes["samesite"]);
  Cookie cookie{
      .domain = std::move(*domain),
      .path = attributes["path"].starts_with('/') ? std::string(attributes["path"]) : default_path(url),
      .name = std::string(has_name ? trim(pair.substr(0, equals)) : ""),
      .value = std::string(trim(has_name ? pair.substr(equals + 1) : pair)),
      .expires = expiry_of(attributes, now),
      .is_secure = attributes.contains("secure"),
      .is_http_only = attributes.contains("httponly"),
      .same_site = same_site.value_or(SameSite::lax)};
  if (!same_site) cookie.allows_post_until = now + kPostGrace;
  if (attributes.contains("partitioned")) {
    if (partition.empty()) return fail("it is Partitioned, and the top-level page has no site");
    cookie.partition = partition;
  }
  if (const Status valid = check_cookie(cookie); !valid) return valid.error();
  if (cookie.is_secure && !is_potentially_trustworthy(url))
    return fail("it is Secure, and the connection is not");
  return cookie;
}

Status check_cookie(const Cookie& cookie) {
  const std::string pair = cookie.name + cookie.value;
  if (pair.empty() || pair.size() > kLargestCookie)
    return fail("it is empty, or larger than {} bytes", kLargestCookie);
  if (has_control_character(pair) || pair.find_first_of(";\t") != std::string::npos ||
      cookie.name.find('=') != std::string::npos)
    return fail("its name or value has a character that a header cannot carry");
  if (cookie.domain.empty() || !cookie.path.starts_with('/')) return fail("it has no domain, or no path");
  if (cookie.path.size() > kLargestAttribute) return fail("its path is too long");
  if (cookie.same_site == SameSite::none && !cookie.is_secure) return fail("SameSite=None needs Secure");
  if (!cookie.partition.empty() && !cookie.is_secure) return fail("Partitioned needs Secure");
  if (!keeps_promise_of_prefix(cookie)) return fail("its attributes do not suit its name's prefix");
  return {};
}

bool path_matches(std::string_view path, std::string_view prefix) {
  return path.starts_with(prefix) &&
         (path.size() == prefix.size() || prefix.ends_with('/') || path[prefix.size()] == '/');
}

bool domain_matches(std::string_view host, std::string_view domain) {
  return domain.starts_with('.') ? host == domain.substr(1) || host.ends_with(domain) : host == domain;
}

}  // namespace bulkhead
