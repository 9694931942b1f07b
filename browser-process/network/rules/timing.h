// What a page may learn of how long its request took: https://w3c.github.io/resource-timing/.
#pragma once

#include "browser-process/network/request/fetch_state.h"

namespace bulkhead {

// Hides the times unless this response, like each redirect before it, allows them.
void apply_timing_allow_origin(FetchState& fetch);

msg::ResponseTiming visible_timing(const FetchState& fetch);

}  // namespace bulkhead
