// HTTP/1.1 on the loopback address. The calling thread accepts, and each connection has a thread of its own,
// so a slow answer delays no other.
#pragma once

#include <chrono>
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

// How the network and the server behave, for the experiments.
struct Conditions {
  // A round trip: each answer leaves this long after its request came, and connecting takes one more.
  // Pipelined requests wait out theirs side by side, as they would on a real link.
  std::chrono::milliseconds latency{0};
  // The pause between an answer's status line and the rest of it.
  std::chrono::milliseconds stall{0};
  // An eventfd that is raised by one for each connection.
  int connection_counter = -1;
};

[[noreturn]] void serve_for_ever(Listener listener, const Site& site, const Conditions& conditions);

}  // namespace bulkhead::site_server
