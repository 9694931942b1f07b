// What the browser calls itself, to servers and to scripts.
#pragma once

#include <string_view>

namespace bulkhead {

inline constexpr std::string_view kUserAgent = "Mozilla/5.0 (X11; Linux x86_64) Bulkhead/0.1";

}  // namespace bulkhead
