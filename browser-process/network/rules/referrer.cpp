#include "browser-process/network/rules/referrer.h"

#include "common/enum_names.h"
#include "common/url/origin.h"

namespace bulkhead {
namespace {

constexpr std::size_t kLongestReferrer = 4096;  // The standard's limit.

enum class Disclosure { nothing, origin, whole };

Disclosure disclosure_for(msg::ReferrerPolicy policy, bool is_same_origin, bool is_downgrade) {
  using Policy = msg::ReferrerPolicy;
  switch (policy) {
    case Policy::no_referrer:
      return Disclosure::nothing;
    case Policy::no_referrer_when_downgrade:
      return is_downgrade ? Disclosure::nothing : Disclosure::whole;
    case Policy::same_origin:
      return is_same_origin ? Disclosure::whole : Disclosure::nothing;
    case Policy::origin:
      return Disclosure::origin;
    case Policy::strict_origin:
      return is_downgrade ? Disclosure::nothing : Disclosure::origin;
    case Policy::origin_when_cross_origin:
      return is_same_origin ? Disclosure::whole : Disclosure::origin;
    case Policy::unsafe_url:
      return Disclosure::whole;
    case Policy::strict_origin_when_cross_origin:
      break;
  }
  if (is_same_origin) return Disclosure::whole;
  return is_downgrade ? Disclosure::nothing : Disclosure::origin;
}

}  // namespace

std::optional<std::string> referrer_for(const msg::Request& request) {
  const Url& page = request.referrer;
  if (!page.is_http()) return std::nullopt;
  const Disclosure disclosure =
      disclosure_for(request.referrer_policy.value_or(msg::ReferrerPolicy::strict_origin_when_cross_origin),
                     Origin::of(page) == Origin::of(request.url),
                     page.scheme() == "https" && request.url.scheme() != "https");
  if (disclosure == Disclosure::nothing) return std::nullopt;
  const std::string origin = Origin::of(page).serialize();
  const std::string whole = origin + page.pathname() + page.search();
  return disclosure == Disclosure::whole && whole.size() <= kLongestReferrer ? whole : origin + '/';
}

void cut_referrer(FetchState& fetch) {
  const std::optional<std::string> referrer = referrer_for(fetch.request);
  Result<Url> url = referrer ? Url::parse(*referrer) : Url();
  fetch.request.referrer = url ? std::move(*url) : Url();
}

// The last that is known wins.
std::optional<msg::ReferrerPolicy> referrer_policy_of(const ResponseHead& head) {
  const auto& known = enum_values_by_name<msg::ReferrerPolicy>();
  std::optional<msg::ReferrerPolicy> policy;
  for (const std::string& name : head.list("Referrer-Policy")) {
    if (known.contains(name)) policy = known.at(name);
  }
  return policy;
}

}  // namespace bulkhead
