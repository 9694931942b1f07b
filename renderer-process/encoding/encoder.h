// Text to bytes, for forms: https://encoding.spec.whatwg.org/#encode. Any thread.
#pragma once

#include <string>
#include <string_view>

namespace bulkhead::encoding {

// The encodings that cannot be written are replaced by UTF-8.
// https://encoding.spec.whatwg.org/#get-an-output-encoding
std::string output_encoding(std::string_view name);

// What the encoding lacks is written as a character reference.
std::string encode(std::string_view text, std::string_view name);

}  // namespace bulkhead::encoding
