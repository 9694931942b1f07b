// The type of a response that has no Content-Type:
// https://mimesniff.spec.whatwg.org/#rules-for-identifying-an-unknown-mime-type.
#pragma once

#include <string_view>

namespace bulkhead {

// HTML, plain text or binary, by the start of the body. Departs from the standard, which also knows images
// and archives, and which waits for 1445 bytes: `start` is whatever came first.
std::string_view sniff_content_type(std::string_view start);

}  // namespace bulkhead
