// What type a response is, and the rules that keep it from a renderer because of that.
#pragma once

#include "browser-process/network/request/fetch_state.h"

namespace bulkhead {

// Sets Hop::content_type. If the headers give none and something depends on it, it waits for the body's
// start.
Result<Flow> determine_content_type(FetchState& fetch);

// https://fetch.spec.whatwg.org/#x-content-type-options-header
Status check_nosniff(const FetchState& fetch);

// A page can use another site's scripts and images without asking, but has no use for its documents or data,
// and a renderer that has been taken over could read them.
Status check_cross_site_document(const FetchState& fetch);

}  // namespace bulkhead
