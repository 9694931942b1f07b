// Which certificates the browser trusts, and how a server's is checked. It belongs to the network thread.
#pragma once

#include <openssl/types.h>

#include <memory>
#include <string>

#include "common/result.h"

namespace bulkhead {

struct OpenSslDeleter {
  void operator()(SSL* session) const;
  void operator()(SSL_CTX* context) const;
};

using TlsSession = std::unique_ptr<SSL, OpenSslDeleter>;

// The root cause of the last failure on the calling thread.
std::string take_openssl_error();

class TlsContext {
 public:
  // Adds the certificates of a PEM file to the system's roots.
  Status trust(const std::string& ca_file);

  // A client's session that accepts only a certificate for `host`, which is as in a URL.
  Result<TlsSession> start_session(const std::string& host);

 private:
  Status set_up();

  std::unique_ptr<SSL_CTX, OpenSslDeleter> context_;  // Made on first use, to keep start-up fast.
};

}  // namespace bulkhead
