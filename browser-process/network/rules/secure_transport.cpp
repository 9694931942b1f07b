#include "browser-process/network/rules/secure_transport.h"

#include "common/url/host.h"
#include "common/url/trustworthy.h"

namespace bulkhead {
namespace {

bool is_insecure(const Url& url) {
  return url.scheme() == "http" && !is_potentially_trustworthy(url);
}

// As in Chromium, only the document that will hold the response and the tab's top document count.
bool is_mixed_content(const FetchState& fetch) {
  const Requester& requester = fetch.requester;
  if (!requester.top_level_site || !is_insecure(fetch.url())) return false;
  return (requester.embedder && requester.embedder->scheme == "https") ||
         requester.top_level_site->serialize().starts_with("https:");
}

}  // namespace

void upgrade_insecure_request(FetchState& fetch) {
  if (!fetch.request.upgrades_insecure_requests || !is_insecure(fetch.url())) return;
  // A page speaks only for its own host when a redirect takes the tab elsewhere.
  const Requester& requester = fetch.requester;
  const bool has_left_page = requester.target == Requester::Target::tab && !fetch.redirected_from.empty() &&
                             !(requester.origin && requester.origin->host == fetch.url().hostname());
  if (!has_left_page) fetch.request.url.set_protocol("https");
}

void upgrade_mixed_image(FetchState& fetch) {
  const bool is_image =
      !fetch.requester.is_navigation() && fetch.request.destination == msg::Destination::image;
  if (is_image && is_mixed_content(fetch) && !is_ip_address(fetch.url().hostname()))
    fetch.request.url.set_protocol("https");
}

Status check_mixed_content(const FetchState& fetch) {
  if (!is_mixed_content(fetch)) return {};
  return fail("blocked as mixed content: a page that came over HTTPS cannot load from {}",
              Origin::of(fetch.url()).serialize());
}

void upgrade_by_hsts(FetchState& fetch) {
  if (fetch.url().scheme() == "http" &&
      fetch.data->hsts.requires_https(fetch.url().hostname(), wall_time_now()))
    fetch.request.url.set_protocol("https");
}

void note_hsts(FetchState& fetch) {
  if (fetch.hop->source != ResponseSource::network || fetch.url().scheme() != "https") return;
  const std::vector<std::string_view> values = fetch.hop->head.values("Strict-Transport-Security");
  if (!values.empty()) fetch.data->hsts.note(fetch.url().hostname(), values.front(), wall_time_now());
}

}  // namespace bulkhead
