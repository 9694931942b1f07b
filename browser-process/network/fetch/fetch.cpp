#include "browser-process/network/fetch/fetch.h"

#include <algorithm>
#include <charconv>

#include "browser-process/network/cache/cache_transaction.h"
#include "browser-process/network/fetch/browser_context_data.h"
#include "browser-process/network/fetch/content_sniffing.h"
#include "browser-process/network/fetch/cors_preflight.h"
#include "browser-process/network/fetch/data_loader.h"
#include "browser-process/network/fetch/file_loader.h"
#include "browser-process/network/fetch/referrer.h"
#include "browser-process/network/fetch/request_headers.h"
#include "browser-process/network/http/content_decoding.h"
#include "browser-process/network/http/http_transaction.h"
#include "common/http_rules.h"
#include "common/log.h"

namespace bulkhead {
namespace {

constexpr std::size_t kLongestHost = 254;  // DNS's limit, with a final dot.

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

std::unique_ptr<Fetch> Fetch::for_navigation(const FetchEnvironment& environment,
                                             std::shared_ptr<BrowserContextData> data,
                                             NavigationId navigation, msg::Request request,
                                             NavigationSource source) {
  request.cache = msg::CacheMode::no_cache;  // So that reloading a page shows what is there now.
  request.referrer = source.referrer;
  if (std::optional<PostedForm> form = std::exchange(source.form, std::nullopt)) {
    request.method = "POST";
    request.headers = {{"Content-Type", std::move(form->content_type)}};
    request.body = std::move(form->body);
  }
  RequestEvent identity{.tab = source.tab, .navigation = navigation};
  return std::make_unique<Fetch>(environment, std::move(data), std::move(identity), std::move(source),
                                 std::move(request));
}

std::unique_ptr<Fetch> Fetch::for_document(const FetchEnvironment& environment,
                                           std::shared_ptr<BrowserContextData> data, msg::Request request,
                                           const DocumentToken& document) {
  if (Origin::of(request.referrer) != document.origin) request.referrer = {};
  auto fetch = std::make_unique<Fetch>(environment, std::move(data),
                                       RequestEvent{.tab = document.tab, .document = document.document},
                                       NavigationSource{document.origin, document.top_level_site,
                                                        document.has_cross_site_ancestor, document.tab},
                                       std::move(request));
  fetch->policy_.emplace(document.origin, fetch->request_);
  return fetch;
}

Fetch::Fetch(const FetchEnvironment& environment, std::shared_ptr<BrowserContextData> data,
             RequestEvent identity, NavigationSource source, msg::Request request)
    : environment_(environment),
      data_(std::move(data)),
      request_(std::move(request)),
      source_(std::move(source)),
      reporter_(environment.observer, std::move(identity), request_.url),
      tasks_(environment.io) {
  if (request_.body) request_body_ = std::make_shared<const std::string>(*std::exchange(request_.body, {}));
  if (environment.overrides.contains(source_.tab)) overrides_ = environment.overrides.at(source_.tab);
}

void Fetch::start(std::function<void(Status)> on_response, std::function<void(Url)> on_redirect) {
  on_response_ = std::move(on_response);
  on_redirect_ = std::move(on_redirect);
  if (reporter_.is_observed())
    reporter_.report(RequestEvent::Started{observed_request(), request_.destination});
  Status started = check_page_request(request_);
  if (started) started = load();
  if (!started) respond(started);
}

Status Fetch::load() {
  if (url().hostname().size() > kLongestHost) return fail("the host name is longer than DNS allows");
  if (Status allowed = policy_ ? policy_->check_request(url()) : Status(); !allowed) return allowed;

  if (url().is_http()) {
    must_ask_first() ? send_preflight() : send_request();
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

bool Fetch::must_ask_first() const {
  if (!policy_ || policy_->response_type() != msg::ResponseType::cors || !needs_preflight(request_))
    return false;
  const bool trusts_cache =
      request_.cache == msg::CacheMode::standard || request_.cache == msg::CacheMode::force_cache;
  return !trusts_cache || overrides_.bypasses_cache ||
         !data_->preflights.allows(preflight_key(), request_, SteadyClock().now());
}

PreflightCache::Key Fetch::preflight_key() const {
  return {cache_partition(), policy_->origin_header(), url().without_fragment().href(),
          policy_->includes_credentials()};
}

Site Fetch::cache_partition() const {
  return source_.top_level_site.value_or(Site::of(Origin::of(url())));
}

void Fetch::send_preflight() {
  Headers headers = basic_request_headers({.url = url(),
                                           .headers = preflight_headers(request_),
                                           .referrer = request_.referrer,
                                           .referrer_policy = request_.referrer_policy},
                                          false);
  headers.push_back({"Origin", policy_->origin_header()});
  body_ = send_to_network({"OPTIONS", url(), std::move(headers)}, head_handler(&Fetch::on_preflight_head));
}

Headers Fetch::request_headers() const {
  Headers headers = basic_request_headers(request_, !policy_);
  for (const auto& [name, value] : overrides_.headers) {
    remove_header(headers, name);
    headers.push_back({name, value});
  }
  return headers;
}

// https://fetch.spec.whatwg.org/#append-a-request-origin-header
std::optional<std::string> Fetch::origin_header() const {
  if (policy_ && policy_->response_type() == msg::ResponseType::cors) return policy_->origin_header();
  if (request_.method == "GET" || request_.method == "HEAD") return std::nullopt;
  if (policy_) return policy_->origin_header();
  const bool can_name_form = source_.initiator && source_.initiator->scheme != "file" && !has_changed_origin_;
  return can_name_form ? source_.initiator->serialize() : "null";
}

void Fetch::send_request() {
  HttpRequest request{request_.method, url(), request_headers(), request_body_, priority()};
  if (const std::optional<std::string> origin = origin_header())
    request.headers.push_back({"Origin", *origin});
  if (const std::optional<CookieAccess> access = cookie_access()) {
    std::string cookies = data_->cookies.read(*access);
    if (!cookies.empty()) request.headers.push_back({"Cookie", std::move(cookies)});
  }
  body_ = std::make_unique<CacheTransaction>(
      environment_.io, data_->cache, cache_partition(), std::move(request),
      overrides_.bypasses_cache ? msg::CacheMode::reload : request_.cache,
      std::bind_front(&Fetch::send_to_network, this), head_handler(&Fetch::on_head));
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
  if (source_.top_level_site) {
    const bool is_first_party = source_.top_level_site == site && !source_.has_cross_site_frames;
    return CookieAccess{url(), is_own_doing && is_first_party ? SameSite::strict : SameSite::none};
  }
  if (is_own_doing) return CookieAccess{url(), SameSite::strict};
  return CookieAccess{url(), request_.method == "GET" ? SameSite::lax : SameSite::none};
}

Status Fetch::on_preflight_head(ResponseHead head) {
  head_ = std::move(head);
  if (Status allowed = policy_->check_response(head_); !allowed) return allowed;
  if (Status allowed = check_preflight(request_, head_); !allowed) return allowed;
  data_->preflights.store(preflight_key(), head_, SteadyClock().now());
  send_request();
  return {};
}

Status Fetch::on_head(ResponseHead head) {
  head_ = std::move(head);
  is_from_cache_ = body_->is_from_cache();
  store_cookies();
  if (Status allowed = policy_ ? policy_->check_response(head_) : Status(); !allowed) return allowed;
  if (is_redirect_status(head_.status) && !head_.values("Location").empty()) return follow_redirect();
  const bool is_opaque = policy_ && policy_->response_type() == msg::ResponseType::opaque;
  if (is_opaque && msg::is_data(request_.destination)) return hide_response(msg::ResponseType::opaque);
  return accept_response();
}

void Fetch::store_cookies() {
  std::optional<CookieAccess> access = cookie_access();
  if (!access) return;
  if (!source_.top_level_site) access->reach = SameSite::strict;  // A tab's own page may set any.
  for (const std::string_view line : head_.values("Set-Cookie")) {
    const Status stored = data_->cookies.store(line, *access);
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
  if (Origin::of(*location) != Origin::of(url())) {
    has_changed_origin_ = true;
    remove_header(request_.headers, "Authorization");
  }
  if (const auto policy = referrer_policy()) request_.referrer_policy = policy;
  RequestEvent::Response redirect = observed_response();
  request_.url = std::move(*location);
  if (reporter_.is_observed())
    reporter_.report(RequestEvent::Redirected{std::move(redirect), observed_request()});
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
    reporter_.failed(status.error());
    body_.reset();
  } else if (reporter_.is_observed()) {
    reporter_.report(RequestEvent::Responded{observed_response()});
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
  if (chunk) reporter_.received(*chunk);
  if (has_size_limit_ && reporter_.body_bytes() > environment_.options.largest_body) chunk = body_too_large();
  if (!chunk) {
    reporter_.failed(chunk.error());
  } else if (chunk->empty()) {
    reporter_.finished(head_.status);
  }
  return chunk;
}

Error Fetch::body_too_large() const {
  return fail("the response is larger than {} MiB", environment_.options.largest_body >> 20);
}

RequestEvent::Request Fetch::observed_request() const {
  return {url(), request_.method, request_headers(), request_body_};
}

RequestEvent::Response Fetch::observed_response() const {
  return {url(), head_.status, head_.status_text, head_.headers, is_from_cache_};
}

std::optional<msg::ReferrerPolicy> Fetch::referrer_policy() const {
  return referrer_policy_of(head_);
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

std::string Fetch::referrer() const {
  return referrer_for(request_).value_or("");
}

RequestPriority Fetch::priority() const {
  return request_.destination == msg::Destination::image ? RequestPriority::low : RequestPriority::normal;
}

std::size_t Fetch::request_bytes() const {
  return url().href().size() + request_.referrer.href().size() + request_.method.size() +
         size_of(request_.headers) + (request_body_ ? request_body_->size() : 0);
}

}  // namespace bulkhead
