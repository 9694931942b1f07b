// Runs bulkhead-site-server on a free loopback port, for as long as this object lives. Like a Subprocess,
// it belongs to the thread that starts it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "common/result.h"
#include "common/subprocess.h"

namespace bulkhead {

struct SiteServerOptions {
  std::filesystem::path root;
  bool folder_per_host = false;  // Serve ROOT/HOST/PATH, not ROOT/PATH.
  bool test_controls = false;    // Obey ?delay, ?status and ?header, and fill in {{port}}.
  int latency_ms = 0;            // A round trip, added to each answer and each new connection.
  int stall_ms = 0;              // A pause in the middle of each answer.
  std::filesystem::path program = sibling_program("bulkhead-site-server");
};

class SiteServer {
 public:
  // Returns once the server is listening, or with its own reason for refusing to.
  static Result<SiteServer> start(const SiteServerOptions& options);

  std::uint16_t port() const { return port_; }
  pid_t pid() const { return process_.pid(); }

  // Those that it has accepted since this was last called.
  std::uint64_t take_connection_count() const;

  // `path` starts with a slash, and is already percent-encoded.
  std::string url(std::string_view host, std::string_view path) const;

 private:
  SiteServer(Subprocess process, std::uint16_t port, UniqueFd connections)
      : process_(std::move(process)), port_(port), connections_(std::move(connections)) {}

  Subprocess process_;
  std::uint16_t port_;
  UniqueFd connections_;
};

}  // namespace bulkhead
