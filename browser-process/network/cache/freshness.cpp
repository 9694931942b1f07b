#include "browser-process/network/cache/freshness.h"

#include <algorithm>

namespace bulkhead {
namespace {

using std::chrono::seconds;

std::optional<WallTime> date_in(const ResponseHead& head, std::string_view name) {
  return parse_http_date(header_value(head.headers, name).value_or(""));
}

seconds lifetime_of(const ResponseHead& head, WallTime date) {
  if (head.lists("Cache-Control", "no-cache") || head.lists("Pragma", "no-cache")) return {};
  for (const std::string& directive : head.list("Cache-Control")) {
    constexpr std::string_view kMaxAge = "max-age=";
    if (directive.starts_with(kMaxAge))
      return parse_seconds(directive.substr(kMaxAge.size())).value_or(seconds());
  }
  if (!head.values("Expires").empty()) return date_in(head, "Expires").value_or(date) - date;
  if (head.status != 200 || head.lists("Cache-Control", "must-revalidate")) return {};
  // The usual guess: what has not changed for ten days is good for one more.
  return (date - date_in(head, "Last-Modified").value_or(date)) / 10;
}

}  // namespace

WallTime fresh_until(const ResponseHead& head, WallTime now) {
  const WallTime date = date_in(head, "Date").value_or(now);
  const seconds stated_age =
      parse_seconds(header_value(head.headers, "Age").value_or("")).value_or(seconds());
  return now + lifetime_of(head, date) - std::max({stated_age, now - date, seconds()});
}

Headers conditions_for(const ResponseHead& head) {
  Headers conditions;
  if (auto tag = header_value(head.headers, "ETag")) conditions.push_back({"If-None-Match", *tag});
  if (auto date = header_value(head.headers, "Last-Modified"))
    conditions.push_back({"If-Modified-Since", *date});
  return conditions;
}

bool is_worth_storing(const ResponseHead& head, WallTime now) {
  if (head.status == 206 || head.status == 304) return false;
  if (head.lists("Cache-Control", "no-store") || head.lists("Vary", "*")) return false;
  return head.status == 200 || fresh_until(head, now) > now;  // `force-cache` takes even a stale one.
}

}  // namespace bulkhead
