#include "renderer-process/web/services/network/resource_timing.h"

#include <algorithm>

#include "renderer-process/web/values/timing/performance.h"

namespace bulkhead::web {
namespace {

constexpr std::uint64_t kHeadBytes =
    300;  // The standard counts this for any head, so as not to reveal cookies.

std::string initiator_type_of(const ResourceRequest& request) {
  if (!request.element_name.empty()) return request.element_name;
  switch (request.details.destination) {
    case msg::Destination::script:
      return "script";
    case msg::Destination::style:
    case msg::Destination::image:
    case msg::Destination::font:
      return "css";
    case msg::Destination::data:
      return "fetch";
    case msg::Destination::xhr_data:
      return "xmlhttprequest";
    default:
      return "other";
  }
}

// A global has one once it has loaded a style sheet of another origin, whose text it may not read. The URLs
// of what its sheets ask for are then kept off its timeline.
class HasOpaqueSheet final : public Supplement<HasOpaqueSheet> {
 public:
  BULKHEAD_INTERFACE("HasOpaqueSheet", nullptr)
  using Supplement::Supplement;
};

// A step that was not needed, such as connecting on a connection that is open, takes no time.
FetchTimes times_from(const GlobalScope& scope, const msg::ResponseTiming& timing, bool is_secure,
                      double start) {
  double latest = std::max(start, 0.1);  // Zero would mean that it did not happen.
  const auto next = [&](std::int64_t microseconds) {
    if (microseconds != 0)
      latest = std::max(latest, scope.timestamp(TimePoint(std::chrono::microseconds(microseconds))));
    return latest;
  };
  const bool was_redirected = timing.redirect_count > 0;
  return {.redirect_start = was_redirected ? next(0) : 0,
          .redirect_end = was_redirected ? next(timing.redirect_end) : 0,
          .fetch_start = next(was_redirected ? timing.fetch_start : 0),
          .lookup_start = next(timing.lookup_start),
          .lookup_end = next(timing.lookup_end),
          .connect_start = next(timing.connect_start),
          .tls_start = is_secure ? next(timing.tls_start) : 0,
          .connect_end = next(timing.connect_end),
          .request_start = next(timing.request_start),
          .response_start = next(timing.response_start)};
}

}  // namespace

void FetchTimer::note(const GlobalScope& scope, const ResponsePart& part, ResourceEntry& entry) {
  TransferFacts& facts = entry.facts;
  if (const auto* head = std::get_if<msg::ResponseStarted>(&part)) {
    may_tell_sizes_ = head->type == msg::ResponseType::basic || head->type == msg::ResponseType::cors;
    if (may_tell_sizes_) facts.status = head->status;
    may_tell_transfer_ = head->timing.is_allowed;
    if (!may_tell_transfer_) return;
    entry.times = times_from(scope, head->timing, head->url.scheme() == "https", entry.start);
    facts.protocol = head->timing.protocol;
    facts.redirect_count = head->timing.redirect_count;
    came_from_cache_ = head->timing.from_cache;
    was_revalidated_ = head->timing.was_revalidated;
  } else if (const auto* chunk = std::get_if<msg::BodyChunk>(&part)) {
    if (may_tell_sizes_) facts.decoded_bytes += chunk->bytes.size();
  } else {
    facts.encoded_bytes = std::get<msg::RequestFinished>(part).encoded_body_bytes;
    if (may_tell_transfer_ && (was_revalidated_ || !came_from_cache_))
      facts.transfer_bytes = kHeadBytes + (was_revalidated_ ? 0 : facts.encoded_bytes);
    entry.times.response_end =
        std::max(entry.times.response_start, scope.timestamp(scope.agent().loop().now()));
  }
}

NetworkClient::PartHandler with_resource_timing(GlobalScope& scope, const ResourceRequest& request,
                                                NetworkClient::PartHandler on_part) {
  if (!request.details.url.is_http() || request.details.destination == msg::Destination::report)
    return on_part;
  if (initiator_type_of(request) == "css" && HasOpaqueSheet::find(scope) != nullptr) return on_part;
  const js::RealmScope realm(scope);
  const js::Root<ResourceEntry> entry = js::make<ResourceEntry>(
      request.details.url.href(), initiator_type_of(request), scope.timestamp(scope.agent().loop().now()));
  const bool is_sheet = request.details.destination == msg::Destination::style;
  return [&scope, entry, is_sheet, timer = std::make_shared<FetchTimer>(),
          on_part = std::move(on_part)](ResponsePart part) {
    timer->note(scope, part, *entry);
    const auto* head = std::get_if<msg::ResponseStarted>(&part);
    if (is_sheet && head != nullptr && head->type == msg::ResponseType::opaque) HasOpaqueSheet::of(scope);
    if (std::holds_alternative<msg::RequestFinished>(part)) {
      entry->duration = entry->times.response_end - entry->start;
      Performance::of(scope).record_resource(*entry);
    }
    on_part(std::move(part));
  };
}

}  // namespace bulkhead::web
