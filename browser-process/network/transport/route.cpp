#include "browser-process/network/transport/route.h"

#include <openssl/ssl.h>

namespace bulkhead {

IpAddresses interleave_families(const IpAddresses& addresses) {
  const auto is_ipv6 = [](const std::string& address) { return address.find(':') != std::string::npos; };
  IpAddresses preferred;
  IpAddresses others;
  for (const std::string& address : addresses) {
    (is_ipv6(address) == is_ipv6(addresses.front()) ? preferred : others).push_back(address);
  }
  IpAddresses mixed;
  for (std::size_t index = 0; mixed.size() < addresses.size(); ++index) {
    if (index < preferred.size()) mixed.push_back(preferred[index]);
    if (index < others.size()) mixed.push_back(others[index]);
  }
  return mixed;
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
