// What the browser calls itself and its protocol, to clients.
#pragma once

#include <string_view>

#include "common/user_agent.h"

namespace bulkhead::devtools {

inline constexpr std::string_view kProduct = kUserAgent.substr(kUserAgent.rfind(' ') + 1);
inline constexpr std::string_view kProtocolVersion = "1.3";

}  // namespace bulkhead::devtools
