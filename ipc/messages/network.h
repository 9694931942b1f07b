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
#include "common/url/origin.h"
#include "common/url/url.h"
#include "ipc/endpoint.h"

namespace bulkhead::msg {

// For each renderer, counting those that are queued. The browser answers further requests with an error.
inline constexpr std::size_t kMostOpenRequests = 65536;

// For each request. The renderer refuses more, so that its message is never too large to send.
inline constexpr std::size_t kLargestRequestBody = std::size_t{32} << 20;
inline constexpr std::size_t kLargestRequestHead = std::size_t{256} << 10;
inline constexpr std::size_t kMostRequestHeaders = 1024;

// https://fetch.spec.whatwg.org/#requests
BOOST_DEFINE_ENUM_CLASS(RequestMode, no_cors, cors, same_origin)
BOOST_DEFINE_ENUM_CLASS(CredentialsMode, omit, same_origin, include)
BOOST_DEFINE_ENUM_CLASS(RedirectMode, follow, error, manual)
BOOST_DEFINE_ENUM_CLASS(CacheMode, standard, no_store, reload, no_cache, force_cache, only_if_cached)
// What a response is for. `worker` is a worker's first script, and `report` a report of a broken policy.
BOOST_DEFINE_ENUM_CLASS(Destination, script, style, image, data, xhr_data, worker, font, report)
// The renderer needs the bytes of another origin's script in order to run it. It never needs those of data.
constexpr bool is_data(Destination destination) {
  return destination == Destination::data || destination == Destination::xhr_data ||
         destination == Destination::report;
}
BOOST_DEFINE_ENUM_CLASS(ReferrerPolicy, no_referrer, no_referrer_when_downgrade, same_origin, origin,
                        strict_origin, origin_when_cross_origin, strict_origin_when_cross_origin, unsafe_url)
BOOST_DEFINE_ENUM_CLASS(ResponseType, basic, cors, opaque, opaqueredirect)
// https://html.spec.whatwg.org/multipage/browsers.html#coep, from the laxest to the strictest.
BOOST_DEFINE_ENUM_CLASS(EmbedderPolicy, unsafe_none, credentialless, require_corp)

struct Header {
  std::string name;
  std::string value;
};

// Where one of the requester's content security policies lets a redirect lead. The renderer checks the first
// URL itself, but is never shown the later ones.
struct RedirectRule {
  std::string sources;  // A source list, as in the policy.
  Origin self;          // What the list means by 'self'.
  bool is_enforced = true;
};

struct Request {
  Url url;
  RequestMode mode = RequestMode::no_cors;
  CredentialsMode credentials = CredentialsMode::same_origin;
  RedirectMode redirect = RedirectMode::follow;
  CacheMode cache = CacheMode::standard;
  Destination destination = Destination::script;
  std::string method = "GET";
  std::vector<Header> headers;
  std::optional<std::string> body;
  Url referrer;                                   // It is ignored unless it has the document's origin.
  std::optional<ReferrerPolicy> referrer_policy;  // By default, strict_origin_when_cross_origin.

  // A renderer's word is taken for these, since each can only restrict the request.
  bool has_opaque_origin = false;  // It is from a `data:` worker, which shares its document's token.
  bool upgrades_insecure_requests = false;
  EmbedderPolicy embedder_policy = EmbedderPolicy::unsafe_none;  // The token's applies if it is stricter.
  std::vector<RedirectRule> redirect_rules;
};

// Renderer to browser.

struct StartRequest {
  RequestId request;
  DocumentId document;
  Request details;
};

// Asks for the response that the document was committed with. It is answered like StartRequest.
struct ReadNavigationBody {
  RequestId request;
  DocumentId document;
};

struct CancelRequest {
  RequestId request;
};

// Back-pressure on one body, which a script is not reading. What is already on its way still arrives.
struct SetRequestPaused {
  RequestId request;
  bool is_paused = false;
};

// `document.cookie`. A write is answered too, so that it is done before the page can navigate.
struct AccessCookies {
  DocumentId document;
  Url url;
  std::optional<std::string> new_cookie;
};

// A worker has a channel of its own, so that its requests never wait for the main thread.
struct OpenWorkerChannel {
  RequestId request;
};

// The main thread asks once, when a page first uses storage: see storage.h.
struct OpenStorageChannel {
  RequestId request;
};

using ToNetwork = std::variant<StartRequest, ReadNavigationBody, CancelRequest, SetRequestPaused,
                               AccessCookies, OpenWorkerChannel, OpenStorageChannel>;

// Browser to renderer.

// For https://w3c.github.io/resource-timing/. Times are microseconds of the steady clock, or zero for what
// did not happen.
struct ResponseTiming {
  bool is_allowed = false;  // By Timing-Allow-Origin, at every hop. If it is not, the rest is empty.
  std::uint8_t redirect_count = 0;
  std::int64_t redirect_start = 0;
  std::int64_t redirect_end = 0;
  std::int64_t fetch_start = 0;
  std::int64_t lookup_start = 0;
  std::int64_t lookup_end = 0;
  std::int64_t connect_start = 0;
  std::int64_t tls_start = 0;
  std::int64_t connect_end = 0;
  std::int64_t request_start = 0;
  std::int64_t response_start = 0;
  std::string protocol;  // Such as "http/1.1".
  bool from_cache = false;
  bool was_revalidated = false;
};

struct ResponseStarted {
  RequestId request;
  Url url;  // After redirects.
  std::uint16_t status = 0;
  std::vector<Header> headers;
  std::string status_text;
  ResponseType type = ResponseType::basic;
  bool is_redirected = false;
  ResponseTiming timing;
};

struct BodyChunk {
  RequestId request;
  std::string bytes;
};

struct RequestFinished {
  RequestId request;
  std::optional<Error> error;
  std::uint64_t encoded_body_bytes = 0;              // Before decompression. Zero for an opaque response.
  std::vector<std::uint32_t> broken_redirect_rules;  // Indices into the request's redirect_rules.
};

struct CookiesAccessed {
  std::string cookies;  // Empty after a write.
};

struct ChannelOpened {
  RequestId request;
  std::variant<Error, ipc::Endpoint> endpoint;
};

using FromNetwork = std::variant<ResponseStarted, BodyChunk, RequestFinished, CookiesAccessed, ChannelOpened>;

}  // namespace bulkhead::msg
