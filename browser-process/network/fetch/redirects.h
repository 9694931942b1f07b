// https://fetch.spec.whatwg.org/#http-redirect-fetch
#pragma once

#include "browser-process/network/request/fetch_state.h"

namespace bulkhead {

inline constexpr std::size_t kMostRedirects = 20;  // The standard's limit.

// If the response is a redirect, decides whether to follow it, and sets Hop::location.
Result<Flow> follow_redirect(FetchState& fetch);

// Turns the request into the one that the redirect asks for, and drops the redirect's response.
void move_to_location(FetchState& fetch);

}  // namespace bulkhead
