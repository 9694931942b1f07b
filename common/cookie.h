// A cookie. A value; any thread.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

namespace bulkhead {

// From the least to the most guarded. The profile stores these numbers.
enum class SameSite { none, lax, strict };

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
};

// It matches the cookies that have each field that is given.
struct CookieFilter {
  std::optional<std::string> name;
  std::optional<std::string> domain;
  std::optional<std::string> path;
};

}  // namespace bulkhead
