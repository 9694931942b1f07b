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

// Puts IPv6 and IPv4 addresses in turn, so that a broken family costs one delay however many addresses it
// has.
IpAddresses interleave_families(const IpAddresses& addresses);

// A socket races the addresses: https://www.rfc-editor.org/rfc/rfc8305#section-5. It tries the next as soon
// as one fails, or after kAttemptDelay, and keeps the earlier attempts going.
struct Route {
  static constexpr Duration kAttemptDelay = std::chrono::milliseconds(250);  // The RFC's.
  // Past this the oldest attempt is dropped, so that a host cannot take a descriptor for each of its
  // addresses.
  static constexpr std::size_t kMostAttempts = 4;

  Error connect_failure(std::error_code error) const;
  Error handshake_failure(const SSL* session, std::string_view reason) const;
  Received silence() const;
  Received breakage(std::error_code error) const;
  Received breakage(std::string_view reason) const;

  std::string name;  // The server's, for errors.
  IpAddresses addresses;
  std::uint16_t port = 0;
  TlsSession tls;              // Null for plain TCP.
  Duration connect_timeout{};  // From the start of the latest attempt.
  Duration silence_timeout{};
};

}  // namespace bulkhead
