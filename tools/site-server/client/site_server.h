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
  std::filesystem::path program = sibling_program("bulkhead-site-server");
};

class SiteServer {
 public:
  // Returns once the server is listening, or with its own reason for refusing to.
  static Result<SiteServer> start(const SiteServerOptions& options);

  std::uint16_t port() const { return port_; }
  pid_t pid() const { return process_.pid(); }

  // `path` starts with a slash, and is already percent-encoded.
  std::string url(std::string_view host, std::string_view path) const;

 private:
  SiteServer(Subprocess process, std::uint16_t port) : process_(std::move(process)), port_(port) {}

  Subprocess process_;
  std::uint16_t port_;
};

}  // namespace bulkhead
