#include "browser-process/network/rules/fetch_metadata.h"

#include <algorithm>

#include "common/url/trustworthy.h"

namespace bulkhead {
namespace {

const char* fetch_site(const FetchState& fetch) {
  if (!fetch.requester.origin) return "none";
  const Origin& requester = *fetch.requester.origin;
  std::vector<Origin> visited = fetch.redirected_from;
  visited.push_back(Origin::of(fetch.url()));
  if (std::ranges::count(visited, requester) == std::ssize(visited)) return "same-origin";
  const bool is_same_site = std::ranges::count(visited, Site::of(requester), Site::of) == std::ssize(visited);
  return is_same_site ? "same-site" : "cross-site";
}

const char* fetch_mode(const FetchState& fetch) {
  if (fetch.requester.is_navigation()) return "navigate";
  if (fetch.request.mode == msg::RequestMode::same_origin) return "same-origin";
  return fetch.request.mode == msg::RequestMode::cors ? "cors" : "no-cors";
}

const char* fetch_destination(const FetchState& fetch) {
  if (fetch.requester.is_navigation())
    return fetch.requester.target == Requester::Target::tab ? "document" : "iframe";
  switch (fetch.request.destination) {
    case msg::Destination::script:
      return "script";
    case msg::Destination::style:
      return "style";
    case msg::Destination::image:
      return "image";
    case msg::Destination::worker:
      return "worker";
    case msg::Destination::font:
      return "font";
    case msg::Destination::report:
      return "report";
    case msg::Destination::data:
    case msg::Destination::xhr_data:
      break;
  }
  return "empty";
}

}  // namespace

void add_fetch_metadata(const FetchState& fetch, Headers& headers) {
  if (!is_potentially_trustworthy(fetch.url())) return;
  const Requester& requester = fetch.requester;
  headers.push_back({"Sec-Fetch-Site", fetch_site(fetch)});
  headers.push_back({"Sec-Fetch-Mode", fetch_mode(fetch)});
  if (requester.is_navigation() && (!requester.origin || requester.has_user_activation))
    headers.push_back({"Sec-Fetch-User", "?1"});
  headers.push_back({"Sec-Fetch-Dest", fetch_destination(fetch)});
}

}  // namespace bulkhead
