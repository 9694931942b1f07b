#include "browser-process/network/fetch/fetch.h"

#include <algorithm>
#include <atomic>
#include <charconv>

#include "browser-process/network/fetch/content_sniffing.h"
#include "browser-process/network/fetch/data_loader.h"
#include "browser-process/network/fetch/file_loader.h"
#include "browser-process/network/http/content_decoding.h"
#include "browser-process/network/http/decompressor.h"
#include "browser-process/network/http/http_transaction.h"
#include "common/log.h"
#include "common/trace.h"
#include "common/user_agent.h"

namespace bulkhead {
namespace {

constexpr std::size_t kLongestHost = 254;  // DNS's limit, with a final dot.

std::uint64_t next_trace_id() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

// Short, and without a password.
std::string url_for_logs(const Url& url) {
  return fmt::format("{:.200}", url.protocol() + (url.host() ? "//" : "") + url.host_and_port() +
                                    url.pathname() + url.search());
}

bool is_redirect(const ResponseHead& head) {
  const int status = head.status;
  return (status == 301 || status == 302 || status == 303 || status == 307 || status == 308) &&
         !head.values("Location").empty();
}

// https://fetch.spec.whatwg.org/#concept-response-location-url
Result<Url> location_of(const ResponseHead& head, const Url& base) {
  const std::vector<std::string_view> locations = head.values("Location");
  if (std::ranges::count(locations, locations.front()) != std::ssize(locations)) {
    return fail("a redirect has several locations");
  }
  Result<Url> location = Url::parse(locations.front(), base);
  if (!location) return fail("a redirect leads to an {}", location.error().message);
  if (!location->is_http()) return fail("a redirect to a {:.32}: URL is not allowed", location->scheme());
  if (!location->fragment() && base.fragment()) location->set_hash('#' + *base.fragment());
  return location;
}

std::uint64_t declared_length(const ResponseHead& head) {
  std::uint64_t length = 0;
  for (const std::string_view value : head.values("Content-Length")) {
    std::from_chars(value.begin(), value.end(), length);
  }
  return length;
}

}  // namespace

Fetch::Fetch(const FetchEnvironment& environment, Url url, std::optional<OriginPolicy> policy)
    : environment_(environment),
      url_(std::move(url)),
      policy_(std::move(policy)),
      trace_id_(next_trace_id()),
      tasks_(environment.io) {
  trace::record(trace::Phase::async_begin, trace_id_, "network", "request", url_for_logs(url_));
}

Fetch::~Fetch() {
  trace::record(trace::Phase::async_end, trace_id_, "network", "request", outcome_);
  log::debug("{}: {}", url_for_logs(url_), outcome_);
}

void Fetch::start(std::function<void(Status)> on_response, std::function<void(Url)> on_redirect) {
  on_response_ = std::move(on_response);
  on_redirect_ = std::move(on_redirect);
  if (const Status loading = load(); !loading) respond(loading);
}

Status Fetch::load() {
  if (url_.hostname().size() > kLongestHost) return fail("the host name is longer than DNS allows");
  if (Status allowed = policy_ ? policy_->check_request(url_) : Status(); !allowed) return allowed;

  HeadHandler handler = [this](Result<ResponseHead> head) {
    if (const Status handled = head ? on_head(std::move(*head)) : head.error(); !handled) respond(handled);
  };
  if (url_.is_http()) {
    body_ = std::make_unique<HttpTransaction>(environment_.io, environment_.pool, url_, request_headers(),
                                              network_bytes_, std::move(handler));
  } else if (url_.scheme() == "file") {
    body_ = std::make_unique<FileLoader>(environment_.io, environment_.storage, url_, std::move(handler));
  } else if (url_.scheme() == "data") {
    body_ = std::make_unique<DataLoader>(environment_.io, url_, std::move(handler));
  } else {
    return fail("{:.32}: URLs are not supported", url_.scheme());
  }
  return {};
}

Headers Fetch::request_headers() const {
  Headers headers = {
      {"User-Agent", std::string(kUserAgent)},
      {"Accept", policy_ ? "*/*" : "text/html,*/*;q=0.8"},
      {"Accept-Encoding", std::string(kAcceptedEncodings)},
      {"Accept-Language", "en-US,en;q=0.9"},
  };
  if (policy_ && policy_->origin_header()) headers.push_back({"Origin", *policy_->origin_header()});
  return headers;
}

Status Fetch::on_head(ResponseHead head) {
  head_ = std::move(head);
  if (Status allowed = policy_ ? policy_->check_response(head_) : Status(); !allowed) return allowed;
  return is_redirect(head_) ? follow_redirect() : accept_response();
}

Status Fetch::follow_redirect() {
  if (++redirects_ > kMostRedirects) return fail("too many redirects (more than {})", kMostRedirects);
  Result<Url> location = location_of(head_, url_);
  if (!location) return location.error();
  url_ = std::move(*location);
  if (on_redirect_) on_redirect_(url_);
  return load();
}

Status Fetch::accept_response() {
  if (declared_length(head_) > environment_.options.largest_body) return body_too_large();
  Result<std::unique_ptr<BodyReader>> decoded = decode_content(environment_.io, head_, std::move(body_));
  if (!decoded) return decoded.error();
  body_ = std::move(*decoded);

  const std::vector<std::string_view> types = head_.values("Content-Type");
  if (!types.empty()) content_type_ = types.back();
  if (content_type_.empty() && (!policy_ || policy_->depends_on_content_type())) {
    sniff_and_respond();
  } else {
    respond({});
  }
  return {};
}

void Fetch::sniff_and_respond() {
  body_->read([this](Result<std::string> chunk) {
    if (!chunk) return respond(chunk.error());
    // Calling it HTML lets a navigation run its scripts, which this header forbids.
    const bool may_sniff =
        policy_ || head_.list("X-Content-Type-Options") != std::vector<std::string>{"nosniff"};
    content_type_ = may_sniff ? sniff_content_type(*chunk) : "text/plain";
    sniffed_chunk_ = std::move(*chunk);
    respond({});
  });
}

void Fetch::respond(Status status) {
  if (status && policy_) status = policy_->check_content_type(content_type_);
  if (!status) {
    outcome_ = status.error().message;
    body_.reset();
  }
  tasks_.bind(std::exchange(on_response_, {}))(std::move(status));
}

void Fetch::read(ChunkHandler on_chunk) {
  ChunkHandler counted = [this, on_chunk = std::move(on_chunk)](Result<std::string> chunk) {
    on_chunk(count_chunk(std::move(chunk)));
  };
  if (sniffed_chunk_) return tasks_.bind(std::move(counted))(*std::exchange(sniffed_chunk_, std::nullopt));
  body_->read(std::move(counted));
}

Result<std::string> Fetch::count_chunk(Result<std::string> chunk) {
  if (chunk) body_bytes_ += chunk->size();
  if (body_bytes_ > environment_.options.largest_body) chunk = body_too_large();
  if (!chunk) {
    outcome_ = chunk.error().message;
  } else if (chunk->empty()) {
    outcome_ = fmt::format("status {}, {} bytes", head_.status, body_bytes_);
  }
  return chunk;
}

Error Fetch::body_too_large() const {
  return fail("the response is larger than {} MiB", environment_.options.largest_body >> 20);
}

// A navigation's response goes to a document of the response's own origin.
Headers Fetch::headers_for_renderer() const {
  return policy_.value_or(OriginPolicy(Origin::of(url_), msg::RequestMode::same_origin))
      .visible_headers(head_);
}

}  // namespace bulkhead
