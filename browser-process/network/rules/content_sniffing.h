// The type of a response whose headers give none:
// https://mimesniff.spec.whatwg.org/#rules-for-identifying-an-unknown-mime-type.
#pragma once

#include <string_view>

namespace bulkhead {

// Departs from the standard, which waits for 1445 bytes and so would hold up a slow stream of text: this
// waits only while `start` could still turn out to open a tag.
bool is_enough_to_sniff(std::string_view start);

// HTML, XML, plain text or binary. The standard also knows images and archives.
std::string_view sniff_content_type(std::string_view start, bool may_be_markup);

}  // namespace bulkhead
