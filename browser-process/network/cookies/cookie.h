// A cookie. A value; any thread.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

namespace bulkhead {

// From the least to the most guarded.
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

}  // namespace bulkhead
