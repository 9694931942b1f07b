#include "browser-process/network/transport/route.h"

#include <openssl/ssl.h>

namespace bulkhead {
namespace {

// An address that drops packets, as broken IPv6 does, gets only this long while there is another to try.
constexpr Duration kFallbackTimeout = std::chrono::seconds(4);

}  // namespace

Duration Route::time_for_address(std::size_t index) const {
  return index + 1 == addresses.size() ? connect_timeout : std::min(connect_timeout, kFallbackTimeout);
}

Error Route::connect_failure(std::error_code error) const {
  if (error == std::errc::connection_refused) return fail("connection refused by {}", name);
  if (error == std::errc::timed_out) return fail("timed out connecting to {}", name);
  return fail("cannot connect to {}: {}", name, error.message());
}

Error Route::handshake_failure(const SSL* session, std::string_view reason) const {
  const long verdict = SSL_get_verify_result(session);
  if (verdict == X509_V_OK) return fail("TLS handshake with {} failed: {}", name, reason);
  return fail("bad certificate from {}: {}", name, X509_verify_cert_error_string(verdict));
}

Received Route::silence() const {
  const double seconds = std::chrono::duration<double>(silence_timeout).count();
  return {fail("timed out: {} was silent for {:g} s", name, seconds), true};
}

Received Route::breakage(std::error_code error) const {
  if (error != std::errc::connection_reset && error != std::errc::broken_pipe)
    return breakage(error.message());
  return {fail("connection reset by {}", name)};
}

Received Route::breakage(std::string_view reason) const {
  return {fail("the connection to {} broke: {}", name, reason)};
}

}  // namespace bulkhead
