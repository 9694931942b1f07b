// Loads OpenSSL when the first TLS connection needs it. Linking it in would cost every start a millisecond
// and 1.7 MiB, though local files and servers never use it. Any thread.
#pragma once

#include "common/result.h"

namespace bulkhead {

// Call it before using OpenSSL, so that a library that cannot be loaded is an error rather than an abort.
Status load_openssl();

}  // namespace bulkhead
