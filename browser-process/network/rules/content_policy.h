// Holds a redirect to the requester's Content Security Policies, whose renderer checks only the first URL:
// https://w3c.github.io/webappsec-csp/#should-block-request.
#pragma once

#include "browser-process/network/request/fetch_state.h"

namespace bulkhead {

// It notes each rule that is broken, for the renderer to report.
Result<Flow> check_redirect_rules(FetchState& fetch);

}  // namespace bulkhead
