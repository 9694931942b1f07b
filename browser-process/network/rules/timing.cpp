#include "browser-process/network/rules/timing.h"

#include <algorithm>

#include "browser-process/network/rules/cors.h"
#include "common/http_rules.h"

namespace bulkhead {
namespace {

std::int64_t microseconds_of(TimePoint time) {
  return std::chrono::duration_cast<std::chrono::microseconds>(time.time_since_epoch()).count();
}

// A document is not told of the other origins that its navigation passed through.
bool may_see_redirects(const FetchState& fetch) {
  const std::vector<Origin>& earlier = fetch.redirected_from;
  return !fetch.requester.is_navigation() ||
         std::ranges::count(earlier, Origin::of(fetch.url())) == std::ssize(earlier);
}

}  // namespace

// https://fetch.spec.whatwg.org/#concept-tao-check
void apply_timing_allow_origin(FetchState& fetch) {
  if (fetch.tainting == msg::ResponseType::basic) return;
  const std::string header = header_value(fetch.hop->head.headers, "Timing-Allow-Origin").value_or("");
  const std::vector<std::string_view> allowed = split_header_value(header);
  if (std::ranges::count(allowed, "*") == 0 && std::ranges::count(allowed, serialized_origin(fetch)) == 0)
    fetch.hides_timing = true;
}

msg::ResponseTiming visible_timing(const FetchState& fetch) {
  if (fetch.hides_timing) return {};
  const TransferRecord& transfer = fetch.hop->transfer;
  msg::ResponseTiming timing{.is_allowed = true,
                             .fetch_start = microseconds_of(fetch.hop->started_at),
                             .lookup_start = microseconds_of(transfer.connection.lookup_start),
                             .lookup_end = microseconds_of(transfer.connection.lookup_end),
                             .connect_start = microseconds_of(transfer.connection.lookup_end),
                             .tls_start = microseconds_of(transfer.connection.tls_start),
                             .connect_end = microseconds_of(transfer.connection.connect_end),
                             .request_start = microseconds_of(transfer.request_start),
                             .response_start = microseconds_of(transfer.response_start),
                             .protocol = std::string(transfer.protocol),
                             .from_cache = fetch.is_from_cache(),
                             .was_revalidated = fetch.hop->source == ResponseSource::confirmed_cache};
  if (!fetch.redirected_from.empty() && may_see_redirects(fetch)) {
    timing.redirect_count = static_cast<std::uint8_t>(fetch.redirected_from.size());
    timing.redirect_start = microseconds_of(fetch.first_started_at);
    timing.redirect_end = timing.fetch_start;
  }
  return timing;
}

}  // namespace bulkhead
