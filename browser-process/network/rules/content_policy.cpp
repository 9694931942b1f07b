#include "browser-process/network/rules/content_policy.h"

#include <algorithm>

#include "common/csp/source_list.h"

namespace bulkhead {

Result<Flow> check_redirect_rules(FetchState& fetch) {
  if (fetch.redirected_from.empty()) return Flow::proceed;
  const std::vector<msg::RedirectRule>& rules = fetch.request.redirect_rules;
  const msg::RedirectRule* blocking = nullptr;
  for (std::uint32_t i = 0; i < rules.size(); ++i) {
    if (csp::SourceList(rules[i].sources).matches_url(fetch.url(), rules[i].self, csp::Hop::redirected))
      continue;
    if (std::ranges::count(fetch.broken_redirect_rules, i) == 0) fetch.broken_redirect_rules.push_back(i);
    if (rules[i].is_enforced) blocking = &rules[i];
  }
  if (blocking == nullptr) return Flow::proceed;
  // It does not say where the redirect leads, as the page may read the message.
  return fail("blocked by Content Security Policy: a redirect leads outside \"{:.200}\"", blocking->sources);
}

}  // namespace bulkhead
