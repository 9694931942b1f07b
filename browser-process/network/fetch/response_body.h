// The steps of the request path that ready a response's body for its reader.
#pragma once

#include "browser-process/network/request/fetch_state.h"

namespace bulkhead {

// Undoes its Content-Encoding, and counts its bytes as they came.
Result<Flow> decode_body(FetchState& fetch);

// Refuses at once a body that is bound to pass NetworkOptions::largest_body.
Status check_declared_length(const FetchState& fetch);
// A download has no limit, and only ui knows whether a navigation is one. So a response that might be is
// checked when it is first read as a page.
Status check_length_unless_download(const FetchState& fetch);
Error body_too_large(const NetworkOptions& options);

}  // namespace bulkhead
