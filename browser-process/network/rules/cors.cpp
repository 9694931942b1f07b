#include "browser-process/network/rules/cors.h"

#include <algorithm>
#include <set>

#include "browser-process/network/http/memory_body.h"
#include "common/http_rules.h"
#include "common/text.h"

namespace bulkhead {
namespace {

// https://fetch.spec.whatwg.org/#cors-safelisted-response-header-name
std::set<std::string> safelisted_headers() {
  return {"cache-control", "content-language", "content-length", "content-type",
          "expires",       "last-modified",    "pragma"};
}

// https://fetch.spec.whatwg.org/#concept-request-tainted-origin. As in Chromium, any redirect to another
// origin taints a navigation.
bool has_tainted_origin(const FetchState& fetch) {
  const std::vector<Origin>& earlier = fetch.redirected_from;
  for (std::size_t index = 0; index < earlier.size(); ++index) {
    const Origin next = index + 1 < earlier.size() ? earlier[index + 1] : Origin::of(fetch.url());
    if (earlier[index] != next &&
        (fetch.requester.is_navigation() || earlier[index] != fetch.requester.origin))
      return true;
  }
  return false;
}

// https://fetch.spec.whatwg.org/#cross-origin-embedder-policy-allows-credentials
bool embedder_policy_allows_credentials(const FetchState& fetch) {
  if (fetch.request.mode != msg::RequestMode::no_cors ||
      fetch.requester.embedder_policy != msg::EmbedderPolicy::credentialless)
    return true;
  return fetch.requester.origin == Origin::of(fetch.url()) && !has_tainted_origin(fetch);
}

bool referrer_policy_hides_origin(const FetchState& fetch) {
  using Policy = msg::ReferrerPolicy;
  const Origin& origin = *fetch.requester.origin;
  switch (fetch.request.referrer_policy.value_or(Policy::strict_origin_when_cross_origin)) {
    case Policy::no_referrer:
      return true;
    case Policy::same_origin:
      return origin != Origin::of(fetch.url());
    case Policy::no_referrer_when_downgrade:
    case Policy::strict_origin:
    case Policy::strict_origin_when_cross_origin:
      return origin.scheme == "https" && fetch.url().scheme() != "https";
    default:
      return false;
  }
}

}  // namespace

Result<Flow> apply_request_mode(FetchState& fetch) {
  if (fetch.requester.is_navigation()) return Flow::proceed;
  const bool embeds_file = fetch.url().scheme() == "file" && fetch.request.mode == msg::RequestMode::no_cors;
  if (embeds_file && !fetch.environment.options.allows_file_access)
    fetch.tainting = msg::ResponseType::opaque;
  if (!fetch.url().is_http()) return Flow::proceed;

  const Origin target = Origin::of(fetch.url());
  const Origin& requester = *fetch.requester.origin;
  if (target == requester && fetch.tainting == msg::ResponseType::basic) return Flow::proceed;

  switch (fetch.request.mode) {
    case msg::RequestMode::same_origin:
      return fail("{} is not the origin of the page, {}", target.serialize(), requester.serialize());
    case msg::RequestMode::no_cors:
      if (fetch.request.redirect != msg::RedirectMode::follow)
        return fail("a no-cors request to another origin must follow redirects");
      fetch.tainting = msg::ResponseType::opaque;
      break;
    case msg::RequestMode::cors:
      if (!fetch.redirected_from.empty() && fetch.url().has_credentials())
        return fail("blocked by CORS: a redirect leads to a URL with a user name or a password");
      fetch.tainting = msg::ResponseType::cors;
      break;
  }
  return Flow::proceed;
}

bool includes_credentials(const FetchState& fetch) {
  if (fetch.requester.is_navigation()) return true;
  if (fetch.request.credentials == msg::CredentialsMode::same_origin)
    return fetch.tainting == msg::ResponseType::basic;
  return fetch.request.credentials == msg::CredentialsMode::include &&
         embedder_policy_allows_credentials(fetch);
}

std::string serialized_origin(const FetchState& fetch) {
  const std::optional<Origin>& origin = fetch.requester.origin;
  return !origin || origin->scheme == "file" || has_tainted_origin(fetch) ? "null" : origin->serialize();
}

// https://fetch.spec.whatwg.org/#append-a-request-origin-header
std::optional<std::string> origin_header(const FetchState& fetch) {
  if (fetch.tainting == msg::ResponseType::cors) return serialized_origin(fetch);
  if (fetch.request.method == "GET" || fetch.request.method == "HEAD") return std::nullopt;
  const bool obeys_referrer_policy = fetch.request.mode != msg::RequestMode::cors && fetch.requester.origin;
  return obeys_referrer_policy && referrer_policy_hides_origin(fetch) ? "null" : serialized_origin(fetch);
}

Status check_cors(const FetchState& fetch) {
  return check_cors_of(fetch, fetch.hop->head);
}

// https://fetch.spec.whatwg.org/#concept-cors-check
Status check_cors_of(const FetchState& fetch, const ResponseHead& head) {
  if (fetch.tainting != msg::ResponseType::cors) return {};
  const std::string server = Origin::of(fetch.url()).serialize();
  const std::string origin = serialized_origin(fetch);
  const bool has_credentials = includes_credentials(fetch);
  const std::optional<std::string> allowed = header_value(head.headers, "Access-Control-Allow-Origin");
  if (!allowed) return fail("blocked by CORS: {} sent no Access-Control-Allow-Origin header", server);
  if (allowed != origin && (allowed != "*" || has_credentials)) {
    return fail("blocked by CORS: the Access-Control-Allow-Origin header from {} does not allow {}{}", server,
                origin, has_credentials ? " with credentials" : "");
  }
  if (has_credentials && header_value(head.headers, "Access-Control-Allow-Credentials") != "true")
    return fail("blocked by CORS: {} did not send Access-Control-Allow-Credentials: true", server);
  return {};
}

Result<Flow> hide_opaque_data(FetchState& fetch) {
  const bool is_hidden =
      fetch.tainting == msg::ResponseType::opaque && msg::is_data(fetch.request.destination);
  return is_hidden ? hide_response(fetch, msg::ResponseType::opaque) : Flow::proceed;
}

Flow hide_response(FetchState& fetch, msg::ResponseType type) {
  fetch.hidden_as = type;
  fetch.hop->body = std::make_unique<MemoryBody>(fetch.environment.io, std::string());
  return Flow::respond;
}

Headers visible_headers(const FetchState& fetch) {
  std::set<std::string> exposed = safelisted_headers();
  if (fetch.tainting == msg::ResponseType::cors) {
    const std::vector<std::string> named = fetch.hop->head.list("Access-Control-Expose-Headers");
    if (std::ranges::all_of(named, is_http_token)) exposed.insert(named.begin(), named.end());
  }
  const bool exposes_all =
      fetch.tainting == msg::ResponseType::basic || (exposed.contains("*") && !includes_credentials(fetch));

  Headers visible = fetch.hop->head.headers;
  std::erase_if(visible, [&](const msg::Header& header) {
    const std::string name = to_ascii_lower(header.name);
    return is_set_cookie_header(name) || !(exposes_all || exposed.contains(name));
  });
  return visible;
}

}  // namespace bulkhead
