// The schemes that the URL standard treats specially: https://url.spec.whatwg.org/#special-scheme.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace bulkhead {

constexpr std::optional<std::uint16_t> default_port(std::string_view scheme) {
  if (scheme == "http" || scheme == "ws") return 80;
  if (scheme == "https" || scheme == "wss") return 443;
  if (scheme == "ftp") return 21;
  return std::nullopt;
}

constexpr bool is_special_scheme(std::string_view scheme) {
  return default_port(scheme) || scheme == "file";
}

}  // namespace bulkhead
