// A cookie. A value; any thread.
#pragma once

#include <chrono>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>

namespace bulkhead {

// From the least to the most guarded. The profile stores these numbers.
enum class SameSite { none, lax, strict };

// Where a Partitioned cookie was set, which is the only place that it is seen:
// https://datatracker.ietf.org/doc/html/draft-cutler-httpbis-partitioned-cookies.
struct CookiePartition {
  std::string top_level_site;  // Empty for a cookie that is not partitioned.
  bool has_cross_site_ancestor = false;

  bool empty() const { return top_level_site.empty(); }
  auto operator<=>(const CookiePartition&) const = default;
};

struct Cookie {
  std::string domain;  // A host, or a dot and a domain if its subdomains get the cookie too.
  std::string path;
  std::string name;
  std::string value;
  std::optional<std::chrono::sys_seconds> expires;
  bool is_secure = false;
  bool is_http_only = false;
  SameSite same_site = SameSite::lax;
  std::int64_t creation_order = 0;
  CookiePartition partition;
  // Until then, a new cookie that is Lax only by default goes with a cross-site POST too. It is not saved.
  std::optional<std::chrono::sys_seconds> allows_post_until;
};

// It matches the cookies that have each field that is given.
struct CookieFilter {
  std::optional<std::string> name;
  std::optional<std::string> domain;
  std::optional<std::string> path;
  std::optional<CookiePartition> partition;
};

}  // namespace bulkhead
