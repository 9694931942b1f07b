#include "browser-process/network/rules/content_policy.h"

#include <algorithm>

#include "common/csp/source_list.h"
#include "ipc/messages/policies.h"

namespace bulkhead {
namespace {

// A form that is sent to a frame answers to two documents. Only a lying renderer can bring more than theirs.
bool are_too_many(const std::vector<msg::RedirectRule>& rules) {
  std::size_t bytes = 0;
  for (const msg::RedirectRule& rule : rules) {
    bytes += rule.sources.size();
  }
  return rules.size() > 2 * msg::kMostContentPolicies || bytes > 2 * msg::kMostContentPolicyBytes;
}

}  // namespace

Result<Flow> check_redirect_rules(FetchState& fetch) {
  if (fetch.redirected_from.empty()) return Flow::proceed;
  const std::vector<msg::RedirectRule>& rules = fetch.request.redirect_rules;
  if (are_too_many(rules)) return fail("the request has too many Content Security Policies");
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
