// Base64 as the web reads it: https://infra.spec.whatwg.org/#forgiving-base64-decode. Any thread.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace bulkhead {

// White space is ignored, and padding is optional.
std::optional<std::string> decode_base64(std::string_view text);

std::string encode_base64(std::string_view bytes);

}  // namespace bulkhead
