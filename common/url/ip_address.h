// IP addresses as hosts of URLs. Each has many spellings, and one normal form. Any thread.
#pragma once

#include <string>
#include <string_view>

#include "common/result.h"

namespace bulkhead {

// A lower-case domain for which this holds must be IPv4:
// https://url.spec.whatwg.org/#ends-in-a-number-checker.
bool ends_in_a_number(std::string_view domain);

// "0x7f.1" becomes "127.0.0.1".
Result<std::string> normalize_ipv4(std::string_view text);

// "[0:0::1]" becomes "[::1]".
Result<std::string> normalize_ipv6(std::string_view text);

}  // namespace bulkhead
