// What a document may request and read: the same-origin policy and CORS, from
// https://fetch.spec.whatwg.org/#main-fetch. None of it restricts a navigation.
#pragma once

#include <optional>
#include <string>

#include "browser-process/network/request/fetch_state.h"

namespace bulkhead {

// Refuses another origin to a request whose mode forbids it, and otherwise notes that it has left its own.
Result<Flow> apply_request_mode(FetchState& fetch);

// Whether it sends cookies and takes them.
bool includes_credentials(const FetchState& fetch);

// The requester's origin as servers are told it, which is "null" once another origin has chosen the target.
std::string serialized_origin(const FetchState& fetch);
std::optional<std::string> origin_header(const FetchState& fetch);

Status check_cors(const FetchState& fetch);
Status check_cors_of(const FetchState& fetch, const ResponseHead& head);

// Keeps the whole of a response from a renderer that has no use for it.
Result<Flow> hide_opaque_data(FetchState& fetch);
Flow hide_response(FetchState& fetch, msg::ResponseType type);

// The response's headers that the renderer may have.
Headers visible_headers(const FetchState& fetch);

}  // namespace bulkhead
