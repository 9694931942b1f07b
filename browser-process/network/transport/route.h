// Where one socket goes, how long it may take, and the words for what can go wrong on the way. It belongs to
// whichever thread does that socket's work.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <system_error>

#include "browser-process/network/transport/host_resolver.h"
#include "browser-process/network/transport/tls_context.h"
#include "common/clock.h"

namespace bulkhead {

// The outcome of one read.
struct Received {
  Result<std::string> bytes;  // Empty once the server has closed its side.
  bool has_timed_out = false;
};

struct Route {
  Duration time_for_address(std::size_t index) const;

  Error connect_failure(std::error_code error) const;
  Error handshake_failure(const SSL* session, std::string_view reason) const;
  Received silence() const;
  Received breakage(std::error_code error) const;
  Received breakage(std::string_view reason) const;

  std::string name;  // The server's, for errors.
  IpAddresses addresses;
  std::uint16_t port = 0;
  TlsSession tls;  // Null for plain TCP.
  Duration connect_timeout{};
  Duration silence_timeout{};
};

}  // namespace bulkhead
