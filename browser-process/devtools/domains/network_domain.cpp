// Network: a page's requests as they happen, and what a client adds to them.

#include <unicode/unistr.h>

#include <deque>

#include "browser-process/devtools/domains/domains.h"
#include "browser-process/devtools/protocol/error_names.h"
#include "common/base64.h"
#include "common/http_rules.h"
#include "common/mime_type.h"
#include "common/text.h"

namespace bulkhead::devtools {
namespace {

// Past either, the oldest bodies are forgotten.
constexpr std::size_t kMostKeptBytes = std::size_t{64} << 20;
constexpr std::size_t kMostKeptBodies = 10'000;

constexpr std::size_t kLargestReportedUpload = std::size_t{1} << 20;
constexpr std::size_t kLongestUserAgent = 4096;

bool is_utf8(const std::string& bytes) {
  std::string decoded;
  return icu::UnicodeString::fromUTF8(bytes).toUTF8String(decoded) == bytes;
}

// The values of a repeated header are joined by line feeds.
JsonObject headers_json(const std::vector<msg::Header>& headers) {
  std::map<std::string, std::string> joined;
  for (const msg::Header& header : headers) {
    const auto [entry, is_new] = joined.try_emplace(header.name, header.value);
    if (!is_new) entry->second += '\n' + header.value;
  }
  JsonObject json;
  for (const auto& [name, value] : joined) {
    if (is_http_token(name)) json.add(name, value);  // Keys are not escaped.
  }
  return json;
}

JsonObject request_json(const RequestEvent::Request& request) {
  JsonObject json;
  json.add("url", request.url.without_fragment().href())
      .add("method", request.method)
      .add("headers", headers_json(request.headers));
  if (request.url.fragment()) json.add("urlFragment", "#" + *request.url.fragment());
  if (request.body) json.add("hasPostData", true);
  if (request.body && request.body->size() <= kLargestReportedUpload) json.add("postData", *request.body);
  return json;
}

JsonObject response_json(const RequestEvent::Response& response) {
  std::optional<MimeType> type;
  for (const msg::Header& header : response.headers) {
    if (equals_ignoring_case(header.name, "content-type")) type = MimeType::parse(header.value);
  }
  return JsonObject()
      .add("url", response.url.without_fragment().href())
      .add("status", response.status)
      .add("statusText", response.status_text)
      .add("headers", headers_json(response.headers))
      .add("mimeType", type ? type->essence() : "")
      .add("fromDiskCache", response.is_from_cache);
}

class NetworkDomain final : public PageDomainBase {
 public:
  explicit NetworkDomain(Session& session) : PageDomainBase(session) {
    add_switch("Network");
    on("Emulation.setUserAgentOverride", &NetworkDomain::set_user_agent);
    on("Network.getResponseBody", &NetworkDomain::get_response_body);
    on("Network.setCacheDisabled", &NetworkDomain::set_cache_disabled);
    on("Network.setExtraHTTPHeaders", &NetworkDomain::set_extra_headers);
    on("Network.setUserAgentOverride", &NetworkDomain::set_user_agent);
  }

 private:
  struct Wishes {
    RequestOverrides overrides;
    std::string user_agent;
  };

  // Changing requests.

  void wish_for(Wishes wishes) {
    std::swap(wishes_, wishes);
    const Status applied = page().send_overrides();
    if (!applied) {
      wishes_ = std::move(wishes);
      throw ProtocolError{applied.error().message, ErrorCode::invalid_params};
    }
  }

  void set_extra_headers(const Params& params) {
    Wishes wishes = wishes_;
    wishes.overrides.headers.clear();
    const Params headers = params.object("headers");
    for (const std::string& name : headers.names()) {
      wishes.overrides.headers.emplace_back(name, headers.text(name));
    }
    wish_for(std::move(wishes));
  }

  void set_cache_disabled(const Params& params) {
    wish_for({{wishes_.overrides.headers, params.flag("cacheDisabled")}, wishes_.user_agent});
  }

  void set_user_agent(const Params& params) {
    for (const char* name : {"acceptLanguage", "platform", "userAgentMetadata"}) {
      if (params.has(name)) throw Params::invalid(name, "is not supported");
    }
    if (params.text("userAgent").size() > kLongestUserAgent)
      throw Params::invalid("userAgent", "is too long");
    wish_for({wishes_.overrides, params.text("userAgent")});
    page().send_settings();
  }

  void add_overrides(RequestOverrides& overrides) const override {
    overrides.headers.insert(overrides.headers.end(), wishes_.overrides.headers.begin(),
                             wishes_.overrides.headers.end());
    if (!wishes_.user_agent.empty()) overrides.headers.emplace_back("User-Agent", wishes_.user_agent);
    overrides.bypasses_cache |= wishes_.overrides.bypasses_cache;
  }

  void add_settings(msg::Inspect& settings) const override {
    if (!wishes_.user_agent.empty()) settings.user_agent = wishes_.user_agent;
  }

  // Watching them.

  void on_request(const InspectedRequest& request, const RequestEvent::What& what) override {
    if (!is_enabled()) return;
    const JsonObject common = JsonObject()
                                  .add("requestId", request.id)
                                  .add("loaderId", request.loader_id)
                                  .add("frameId", request.frame_id)
                                  .add("type", request.type)
                                  .add("timestamp", monotonic_seconds());
    std::visit([&](const auto& step) { report(request, common, step); }, what);
  }

  void announce(JsonObject event, const RequestEvent::Request& request) const {
    emit("Network.requestWillBeSent", event.add("request", request_json(request))
                                          .add("wallTime", milliseconds_since_epoch() / 1000)
                                          .add("initiator", JsonObject().add("type", "other")));
  }

  void report(const InspectedRequest& /*request*/, JsonObject event, const RequestEvent::Started& step) {
    announce(std::move(event), step.request);
  }

  void report(const InspectedRequest& /*request*/, JsonObject event, const RequestEvent::Redirected& step) {
    announce(event.add("redirectResponse", response_json(step.response)), step.next);
  }

  void report(const InspectedRequest& /*request*/, JsonObject event, const RequestEvent::Responded& step) {
    emit("Network.responseReceived", event.add("response", response_json(step.response)));
  }

  void report(const InspectedRequest& request, JsonObject event, const RequestEvent::Finished& step) {
    if (step.body) keep_body(request.id, step.body);
    emit("Network.loadingFinished", event.add("encodedDataLength", step.body_bytes));
  }

  void report(const InspectedRequest& /*request*/, JsonObject event, const RequestEvent::Failed& step) {
    const std::string name = step.was_cancelled ? std::string(kAborted) : net_error_name(step.error.message);
    emit("Network.loadingFailed", event.add("errorText", name).add("canceled", step.was_cancelled));
  }

  // Their bodies.

  void keep_body(const std::string& request, std::shared_ptr<const std::string> body) {
    kept_bytes_ += body->size();
    bodies_.push_back({request, std::move(body)});
    while (kept_bytes_ > kMostKeptBytes || bodies_.size() > kMostKeptBodies) {
      kept_bytes_ -= bodies_.front().bytes->size();
      bodies_.pop_front();
    }
  }

  void on_disabled() override {
    bodies_.clear();
    kept_bytes_ = 0;
  }

  JsonObject get_response_body(const Params& params) {
    const auto found = std::ranges::find(bodies_, params.text("requestId"), &Body::request);
    if (found == bodies_.end()) {
      throw ProtocolError{
          fmt::format("No body is kept for this request: it is unfinished, old, or over {} MiB",
                      RequestEvent::kLargestBody >> 20)};
    }
    const bool is_text = is_utf8(*found->bytes);
    return JsonObject()
        .add("body", is_text ? *found->bytes : encode_base64(*found->bytes))
        .add("base64Encoded", !is_text);
  }

  struct Body {
    std::string request;
    std::shared_ptr<const std::string> bytes;
  };

  Wishes wishes_;
  std::deque<Body> bodies_;
  std::size_t kept_bytes_ = 0;
};

}  // namespace

std::unique_ptr<Domain> make_network_domain(Session& session) {
  return std::make_unique<NetworkDomain>(session);
}

}  // namespace bulkhead::devtools
