#include "browser-process/network/fetch/fetch.h"

#include <algorithm>
#include <atomic>
#include <charconv>

#include "browser-process/network/cache/cache_transaction.h"
#include "browser-process/network/cookies/cookie_jar.h"
#include "browser-process/network/fetch/content_sniffing.h"
#include "browser-process/network/fetch/cors_preflight.h"
#include "browser-process/network/fetch/data_loader.h"
#include "browser-process/network/fetch/file_loader.h"
#include "browser-process/network/fetch/request_headers.h"
#include "browser-process/network/http/content_decoding.h"
#include "browser-process/network/http/http_transaction.h"
#include "common/http_rules.h"
#include "common/log.h"
#include "common/trace.h"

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

Fetch::Fetch(const FetchEnvironment& environment, NavigationSource source, msg::Request request)
    : environment_(environment),
      request_(std::move(request)),
      source_(std::move(source)),
      trace_id_(next_trace_id()),
      tasks_(environment.io) {
  if (request_.body) request_body_ = std::make_shared<const std::string>(*std::exchange(request_.body, {}));
  trace::record(trace::Phase::async_begin, trace_id_, "network", "request", url_for_logs(url()));
}

// A page is always checked with its server, so that reloading it shows what is there now.
Fetch::Fetch(const FetchEnvironment& environment, Url url, const NavigationSource& source)
    : Fetch(environment, source, {.url = std::move(url), .cache = msg::CacheMode::no_cache}) {}

Fetch::Fetch(const FetchEnvironment& environment, msg::Request request, const DocumentToken& document)
    : Fetch(environment, NavigationSource{document.origin, document.top_level_site}, std::move(request)) {
  policy_.emplace(document.origin, request_);
  if (Origin::of(request_.referrer) != document.origin) request_.referrer = {};
}

Fetch::~Fetch() {
  trace::record(trace::Phase::async_end, trace_id_, "network", "request", outcome_);
  log::debug("{}: {}", url_for_logs(url()), outcome_);
}

void Fetch::start(std::function<void(Status)> on_response, std::function<void(Url)> on_redirect) {
  on_response_ = std::move(on_response);
  on_redirect_ = std::move(on_redirect);
  Status started = check_page_request(request_);
  if (started) started = load();
  if (!started) respond(started);
}

Status Fetch::load() {
  if (url().hostname().size() > kLongestHost) return fail("the host name is longer than DNS allows");
  if (Status allowed = policy_ ? policy_->check_request(url()) : Status(); !allowed) return allowed;

  if (url().is_http()) {
    const bool is_cors = policy_ && policy_->response_type() == msg::ResponseType::cors;
    is_cors&& needs_preflight(request_) ? send_preflight() : send_request();
  } else if (url().scheme() == "file") {
    body_ = std::make_unique<FileLoader>(environment_.io, environment_.storage, url(),
                                         head_handler(&Fetch::on_head));
  } else if (url().scheme() == "data") {
    body_ = std::make_unique<DataLoader>(environment_.io, url(), head_handler(&Fetch::on_head));
  } else {
    return fail("{:.32}: URLs are not supported", url().scheme());
  }
  return {};
}

void Fetch::send_preflight() {
  Headers headers = basic_request_headers(
      {.url = url(), .headers = preflight_headers(request_), .referrer = request_.referrer}, false);
  headers.push_back({"Origin", policy_->origin_header()});
  body_ = send_to_network({"OPTIONS", url(), std::move(headers)}, head_handler(&Fetch::on_preflight_head));
}

void Fetch::send_request() {
  HttpRequest request{request_.method, url(), basic_request_headers(request_, !policy_), request_body_};
  const bool only_reads = request.method == "GET" || request.method == "HEAD";
  if (policy_ && (policy_->response_type() == msg::ResponseType::cors || !only_reads)) {
    request.headers.push_back({"Origin", policy_->origin_header()});
  }
  if (const std::optional<CookieAccess> access = cookie_access()) {
    std::string cookies = environment_.cookies.read(*access);
    if (!cookies.empty()) request.headers.push_back({"Cookie", std::move(cookies)});
  }
  body_ = std::make_unique<CacheTransaction>(
      environment_.io, environment_.cache, source_.top_level_site.value_or(Site::of(Origin::of(url()))),
      std::move(request), request_.cache, std::bind_front(&Fetch::send_to_network, this),
      head_handler(&Fetch::on_head));
}

std::unique_ptr<BodyReader> Fetch::send_to_network(const HttpRequest& request, HeadHandler on_head) {
  return std::make_unique<HttpTransaction>(environment_.io, environment_.pool, request, network_bytes_,
                                           std::move(on_head));
}

HeadHandler Fetch::head_handler(Status (Fetch::*handle)(ResponseHead)) {
  return [this, handle](Result<ResponseHead> head) {
    const Status handled = head ? (this->*handle)(std::move(*head)) : head.error();
    if (!handled) respond(handled);
  };
}

// None if the request neither sends cookies nor takes them.
std::optional<CookieAccess> Fetch::cookie_access() const {
  if (!url().is_http() || (policy_ && !policy_->includes_credentials())) return std::nullopt;
  const Site site = Site::of(Origin::of(url()));
  const bool is_own_doing = !source_.initiator || Site::of(*source_.initiator) == site;
  if (!source_.top_level_site) return CookieAccess{url(), is_own_doing ? SameSite::strict : SameSite::lax};
  return CookieAccess{url(),
                      is_own_doing && source_.top_level_site == site ? SameSite::strict : SameSite::none};
}

Status Fetch::on_preflight_head(ResponseHead head) {
  head_ = std::move(head);
  if (Status allowed = policy_->check_response(head_); !allowed) return allowed;
  if (Status allowed = check_preflight(request_, head_); !allowed) return allowed;
  send_request();
  return {};
}

Status Fetch::on_head(ResponseHead head) {
  head_ = std::move(head);
  store_cookies();
  if (Status allowed = policy_ ? policy_->check_response(head_) : Status(); !allowed) return allowed;
  if (is_redirect_status(head_.status) && !head_.values("Location").empty()) return follow_redirect();
  const bool is_opaque = policy_ && policy_->response_type() == msg::ResponseType::opaque;
  if (is_opaque && request_.destination == msg::Destination::data)
    return hide_response(msg::ResponseType::opaque);
  return accept_response();
}

void Fetch::store_cookies() {
  std::optional<CookieAccess> access = cookie_access();
  if (!access) return;
  if (access->reach == SameSite::lax) access->reach = SameSite::strict;  // A tab's own page may set any.
  for (const std::string_view line : head_.values("Set-Cookie")) {
    const Status stored = environment_.cookies.store(line, *access);
    if (!stored) log::debug("{}: refused a cookie: {}", url_for_logs(url()), stored.error().message);
  }
}

// https://fetch.spec.whatwg.org/#http-redirect-fetch
Status Fetch::follow_redirect() {
  if (request_.redirect == msg::RedirectMode::error) return fail("the request forbids redirects");
  if (request_.redirect == msg::RedirectMode::manual) return hide_response(msg::ResponseType::opaqueredirect);
  if (++redirects_ > kMostRedirects) return fail("too many redirects (more than {})", kMostRedirects);
  Result<Url> location = location_of(head_, url());
  if (!location) return location.error();

  if (head_.status == 303 ? request_.method != "HEAD" : head_.status < 303 && request_.method == "POST") {
    request_.method = "GET";
    request_body_.reset();
    for (const char* name : {"Content-Encoding", "Content-Language", "Content-Location", "Content-Type"}) {
      remove_header(request_.headers, name);
    }
  }
  if (Origin::of(*location) != Origin::of(url())) remove_header(request_.headers, "Authorization");
  request_.url = std::move(*location);
  if (on_redirect_) on_redirect_(url());
  return load();
}

Status Fetch::hide_response(msg::ResponseType type) {
  hidden_as_ = type;
  body_.reset();
  sniffed_chunk_.emplace();  // The end of the body.
  respond({});
  return {};
}

Status Fetch::accept_response() {
  if (request_.method != "HEAD" && declared_length(head_) > environment_.options.largest_body)
    return body_too_large();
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

msg::ResponseStarted Fetch::response_for_renderer(RequestId id) const {
  if (hidden_as_) return {.request = id, .type = *hidden_as_};
  // A navigation's response goes to a document of the response's own origin.
  const OriginPolicy policy = policy_.value_or(OriginPolicy(Origin::of(url()), request_));
  return {.request = id,
          .url = url(),
          .status = head_.status,
          .headers = policy.visible_headers(head_),
          .status_text = head_.status_text,
          .type = policy.response_type(),
          .is_redirected = redirects_ > 0};
}

std::size_t Fetch::request_bytes() const {
  return url().href().size() + request_.referrer.href().size() + request_.method.size() +
         size_of(request_.headers) + (request_body_ ? request_body_->size() : 0);
}

}  // namespace bulkhead
