// The conversation between the browser's network thread and a renderer's main thread or worker.
//
// A request carries its document's token, never an origin: the browser looks up who is asking. Every request
// ends with one RequestFinished, unless it is cancelled. One with a revoked token ends with an error.
#pragma once

#include <boost/describe/enum.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/ids.h"
#include "common/result.h"
#include "common/url/url.h"
#include "ipc/endpoint.h"

namespace bulkhead::msg {

// For each renderer. The browser answers further requests with an error.
inline constexpr std::size_t kMostOpenRequests = 4096;

// https://fetch.spec.whatwg.org/#concept-request-mode
BOOST_DEFINE_ENUM_CLASS(RequestMode, no_cors, cors, same_origin)

struct Header {
  std::string name;
  std::string value;
};

// Renderer to browser.

struct StartRequest {
  RequestId request;
  DocumentId document;
  Url url;
  RequestMode mode = RequestMode::no_cors;
};

// Asks for the response that the document was committed with. It is answered like StartRequest.
struct ReadNavigationBody {
  RequestId request;
  DocumentId document;
};

struct CancelRequest {
  RequestId request;
};

// A worker has a channel of its own, so that its requests never wait for the main thread.
struct OpenWorkerChannel {
  RequestId request;
};

using ToNetwork = std::variant<StartRequest, ReadNavigationBody, CancelRequest, OpenWorkerChannel>;

// Browser to renderer.

struct ResponseStarted {
  RequestId request;
  Url url;  // After redirects.
  std::uint16_t status = 0;
  std::vector<Header> headers;
};

struct BodyChunk {
  RequestId request;
  std::string bytes;
};

struct RequestFinished {
  RequestId request;
  std::optional<Error> error;
};

struct WorkerChannelOpened {
  RequestId request;
  std::variant<Error, ipc::Endpoint> endpoint;
};

using FromNetwork = std::variant<ResponseStarted, BodyChunk, RequestFinished, WorkerChannelOpened>;

}  // namespace bulkhead::msg
