// Chromium's names for failures to load, which clients match on. Any thread.
#pragma once

#include <string>
#include <string_view>

namespace bulkhead::devtools {

inline constexpr std::string_view kAborted = "net::ERR_ABORTED";

// Such as "net::ERR_CONNECTION_REFUSED". For a cause that has no name, "net::ERR_FAILED" and the cause.
std::string net_error_name(std::string_view cause);

}  // namespace bulkhead::devtools
