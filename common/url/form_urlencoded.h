// The format of query strings and forms: https://url.spec.whatwg.org/#application/x-www-form-urlencoded.
// Any thread.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace bulkhead {

using FormFields = std::vector<std::pair<std::string, std::string>>;  // Names and values, in order.

// Bytes that are not UTF-8 become U+FFFD.
FormFields parse_form_urlencoded(std::string_view text);
std::string serialize_form_urlencoded(const FormFields& fields);

}  // namespace bulkhead
