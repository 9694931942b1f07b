// HTTP/1.1 on the loopback address. The calling thread accepts, and each connection has a thread of its own,
// so a slow answer delays no other.
#pragma once

#include <cstdint>

#include "common/result.h"
#include "common/unique_fd.h"
#include "tools/site-server/site.h"

namespace bulkhead::site_server {

struct Listener {
  // Port 0 picks a free one.
  static Result<Listener> open(std::uint16_t port);

  UniqueFd socket;
  std::uint16_t port;
};

[[noreturn]] void serve_for_ever(Listener listener, const Site& site);

}  // namespace bulkhead::site_server
