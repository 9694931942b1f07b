// WTF-8 is UTF-8 that may also hold the lone surrogates of a script's string, each encoded like any other
// code point: https://simonsapin.github.io/wtf-8/. The DOM and Web Storage keep their text in it. Any thread.
#pragma once

#include <string>
#include <string_view>

namespace bulkhead {

std::string to_wtf8(std::u16string_view units);

// Malformed bytes become U+FFFD.
std::u16string to_utf16(std::string_view wtf8);

bool has_surrogates(std::string_view wtf8);

// Valid UTF-8, with U+FFFD for each lone surrogate: https://infra.spec.whatwg.org/#javascript-string-convert
std::string to_well_formed(std::string wtf8);

}  // namespace bulkhead
