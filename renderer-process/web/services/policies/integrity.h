// Subresource Integrity: https://w3c.github.io/webappsec-subresource-integrity/. Any thread.
#pragma once

#include <string>
#include <string_view>

#include "common/csp/hash.h"
#include "ipc/messages/network.h"

namespace bulkhead::web {

std::string digest_of(std::string_view bytes, csp::HashAlgorithm algorithm);

// `metadata` is the value of an `integrity` attribute, and is not empty.
Status check_integrity(std::string_view metadata, msg::ResponseType type, std::string_view body);

}  // namespace bulkhead::web
