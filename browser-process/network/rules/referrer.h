// How much of a page's URL its requests give away: https://w3c.github.io/webappsec-referrer-policy/.
#pragma once

#include <optional>
#include <string>

#include "browser-process/network/request/fetch_state.h"

namespace bulkhead {

// The value of the Referer header, if there is to be one.
std::optional<std::string> referrer_for(const msg::Request& request);

// Keeps only what the current URL may be told, so that no redirect can bring the rest back.
void cut_referrer(FetchState& fetch);

// What a response's Referrer-Policy header asks for.
std::optional<msg::ReferrerPolicy> referrer_policy_of(const ResponseHead& head);

}  // namespace bulkhead
