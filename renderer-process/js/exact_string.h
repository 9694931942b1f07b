// Strings that keep their lone surrogates, which Value's own conversions replace. WTF-8 is UTF-8
// that encodes them like any other code point.
#pragma once

#include <string>
#include <string_view>

#include "renderer-process/js/value.h"

namespace bulkhead::js {

std::string to_wtf8(const Value& value);

// Whatever the bytes: those that are malformed become U+FFFD.
Value from_wtf8(std::string_view text);

}  // namespace bulkhead::js
