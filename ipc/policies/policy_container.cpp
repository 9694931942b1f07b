#include "ipc/policies/policy_container.h"

#include <utility>

#include "common/enum_names.h"
#include "common/http_rules.h"
#include "common/text.h"
#include "common/url/trustworthy.h"

namespace bulkhead {
namespace {

// https://html.spec.whatwg.org/multipage/browsers.html#obtain-an-embedder-policy
msg::EmbedderPolicy embedder_policy_of(const Url& url, const std::vector<msg::Header>& headers) {
  const std::string value = combined_header(headers, "Cross-Origin-Embedder-Policy");
  if (!is_potentially_trustworthy(url) || split_header_value(value).size() != 1)
    return msg::EmbedderPolicy::unsafe_none;
  const std::string token = value.substr(0, value.find(';'));
  if (token == "require-corp") return msg::EmbedderPolicy::require_corp;
  return token == "credentialless" ? msg::EmbedderPolicy::credentialless : msg::EmbedderPolicy::unsafe_none;
}

}  // namespace

std::string combined_header(const std::vector<msg::Header>& headers, std::string_view name) {
  std::string values;
  for (const msg::Header& header : headers) {
    if (equals_ignoring_case(header.name, name)) values += (values.empty() ? "" : ", ") + header.value;
  }
  return values;
}

std::optional<msg::ReferrerPolicy> referrer_policy_named(std::string_view name) {
  const auto& known = enum_values_by_name<msg::ReferrerPolicy>();
  const auto found = known.find(to_ascii_lower(name));
  return found == known.end() ? std::nullopt : std::optional(found->second);
}

// A sandbox hides a document's origin, but 'self' still means its server.
csp::SerializedPolicy policy_from_meta(std::string_view text, const Url& document_url, const Origin& origin) {
  return {.text = std::string(text),
          .self = document_url.is_http() ? Origin::of(document_url) : origin,
          .is_from_meta = true};
}

Status add_content_policy(msg::PolicyContainer& container, csp::SerializedPolicy policy) {
  std::size_t bytes = policy.text.size();
  for (const csp::SerializedPolicy& each : container.content) {
    bytes += each.text.size();
  }
  if (container.content.size() >= msg::kMostContentPolicies || bytes > msg::kMostContentPolicyBytes) {
    return fail("it has more than {} Content Security Policies, or {} KiB of them", msg::kMostContentPolicies,
                msg::kMostContentPolicyBytes >> 10);
  }
  container.upgrades_insecure_requests |= csp::Policy(policy).upgrades_insecure_requests();
  container.content.push_back(std::move(policy));
  return {};
}

msg::RedirectRule redirect_rule_for(const csp::Policy& policy, csp::Directive directive,
                                    const csp::Credentials& credentials) {
  const csp::SourceList* sources = policy.sources_limiting(directive, credentials);
  return {.sources = sources != nullptr ? sources->text() : "*",
          .self = policy.source().self,
          .is_enforced = policy.is_enforced()};
}

Result<msg::PolicyContainer> policies_from_headers(const Url& url, const std::vector<msg::Header>& headers) {
  msg::PolicyContainer container{.embedder = embedder_policy_of(url, headers)};
  const std::string referrer_policies = combined_header(headers, "Referrer-Policy");
  for (const std::string_view name : split(referrer_policies, ",")) {
    container.referrer = referrer_policy_named(trim(name)).value_or(container.referrer);
  }
  for (const bool is_enforced : {true, false}) {
    const std::string list = combined_header(
        headers, is_enforced ? "Content-Security-Policy" : "Content-Security-Policy-Report-Only");
    for (const std::string_view text : csp::split_policies(list)) {
      const Status added = add_content_policy(container, {std::string(text), Origin::of(url), is_enforced});
      if (!added) return added.error();
    }
  }
  return container;
}

}  // namespace bulkhead
