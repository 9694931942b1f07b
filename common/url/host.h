// Hosts: https://url.spec.whatwg.org/#host-parsing. Any thread.
#pragma once

#include <string>
#include <string_view>

#include "common/result.h"

namespace bulkhead {

// The serialised form: a lower-case ASCII domain, dotted IPv4, or IPv6 in brackets. The host of a scheme that
// is not special is only percent-encoded.
Result<std::string> parse_host(std::string_view text, bool scheme_is_special = true);

// `host` is the serialised host of a special URL.
bool is_ip_address(std::string_view host);

}  // namespace bulkhead
