#include "browser-process/devtools/protocol/error_names.h"

#include <fmt/core.h>

#include <utility>

namespace bulkhead::devtools {
namespace {

// Each cause is known by words of its message. A URL in that has no spaces, so it cannot supply them.
constexpr std::pair<std::string_view, std::string_view> kNamesByWords[] = {
    {"cannot resolve ", "net::ERR_NAME_NOT_RESOLVED"},
    {"connection refused ", "net::ERR_CONNECTION_REFUSED"},
    {"connection reset ", "net::ERR_CONNECTION_RESET"},
    {"timed out connecting ", "net::ERR_CONNECTION_TIMED_OUT"},
    {"timed out: ", "net::ERR_TIMED_OUT"},
    {"bad certificate ", "net::ERR_CERT_INVALID"},
    {"TLS handshake ", "net::ERR_SSL_PROTOCOL_ERROR"},
    {"too many redirects", "net::ERR_TOO_MANY_REDIRECTS"},
    {"blocked as an unsafe port", "net::ERR_UNSAFE_PORT"},
    {"blocked by Cross-Origin-", "net::ERR_BLOCKED_BY_RESPONSE"},
    {"No such file ", "net::ERR_FILE_NOT_FOUND"},
};

}  // namespace

std::string net_error_name(std::string_view cause) {
  for (const auto& [words, name] : kNamesByWords) {
    if (cause.find(words) != std::string_view::npos) return std::string(name);
  }
  return fmt::format("net::ERR_FAILED ({})", cause);
}

}  // namespace bulkhead::devtools
