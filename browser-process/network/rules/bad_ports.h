// Keeps pages from speaking HTTP to mail, chat and other servers that might take it for their own protocol:
// https://fetch.spec.whatwg.org/#port-blocking.
#pragma once

#include "browser-process/network/request/fetch_state.h"

namespace bulkhead {

Status check_port(const FetchState& fetch);

}  // namespace bulkhead
