#include "browser-process/network/fetch/redirects.h"

#include <memory>

#include "browser-process/network/rules/cors.h"
#include "browser-process/network/rules/referrer.h"
#include "common/http_rules.h"

namespace bulkhead {
namespace {

// https://fetch.spec.whatwg.org/#concept-response-location-url. The parser has refused locations that differ.
Result<Url> location_of(const ResponseHead& head, const Url& base) {
  Result<Url> location = Url::parse(head.values("Location").front(), base);
  if (!location) return fail("a redirect leads to an {}", location.error().message);
  if (!location->is_http()) return fail("a redirect to a {:.32}: URL is not allowed", location->scheme());
  if (!location->fragment() && base.fragment()) location->set_hash('#' + *base.fragment());
  return location;
}

bool turns_into_get(std::uint16_t status, std::string_view method) {
  return status == 303 ? method != "HEAD" && method != "GET" : status < 303 && method == "POST";
}

}  // namespace

Result<Flow> follow_redirect(FetchState& fetch) {
  const ResponseHead& head = fetch.hop->head;
  if (!is_redirect_status(head.status)) return Flow::proceed;
  if (fetch.request.redirect == msg::RedirectMode::error) return fail("the request forbids redirects");
  if (fetch.request.redirect == msg::RedirectMode::manual)
    return hide_response(fetch, msg::ResponseType::opaqueredirect);
  if (head.values("Location").empty()) return Flow::proceed;
  if (fetch.redirected_from.size() == kMostRedirects)
    return fail("too many redirects (more than {})", kMostRedirects);

  Result<Url> location = location_of(head, fetch.url());
  if (!location) return location.error();
  fetch.hop->location = std::move(*location);
  return Flow::redirect;
}

void move_to_location(FetchState& fetch) {
  msg::Request& request = fetch.request;
  if (turns_into_get(fetch.hop->head.status, request.method)) {
    request.method = "GET";
    fetch.request_body.reset();
    for (const char* name : {"Content-Encoding", "Content-Language", "Content-Location", "Content-Type"}) {
      remove_header(request.headers, name);
    }
  }
  if (const auto policy = referrer_policy_of(fetch.hop->head)) request.referrer_policy = policy;
  fetch.redirected_from.push_back(Origin::of(request.url));
  request.url = std::move(fetch.hop->location);
  if (Origin::of(request.url) != fetch.redirected_from.back())
    remove_header(request.headers, "Authorization");
  fetch.hop = std::make_unique<Hop>();
}

}  // namespace bulkhead
