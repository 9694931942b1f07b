// How much of a page's URL its requests give away: https://w3c.github.io/webappsec-referrer-policy/. Any
// thread.
#pragma once

#include <optional>
#include <string>

#include "browser-process/network/http/response.h"

namespace bulkhead {

// The value of the Referer header, if there is to be one.
std::optional<std::string> referrer_for(const msg::Request& request);

// What a response's Referrer-Policy header asks for.
std::optional<msg::ReferrerPolicy> referrer_policy_of(const ResponseHead& head);

}  // namespace bulkhead
