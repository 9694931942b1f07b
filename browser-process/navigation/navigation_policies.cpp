#include "browser-process/navigation/navigation_policies.h"

#include <algorithm>
#include <utility>

#include "browser-process/navigation/frame_policy.h"
#include "ipc/policies/policy_container.h"
#include "ipc/policies/sandbox_keywords.h"

namespace bulkhead {
namespace {

using csp::Directive;

void add_redirect_rules(NavigationSource& source, const msg::PolicyContainer& container,
                        Directive directive) {
  for (const csp::SerializedPolicy& policy : container.content) {
    source.redirect_rules.push_back(redirect_rule_for(csp::Policy(policy), directive));
  }
}

// https://w3c.github.io/webappsec-csp/#frame-ancestors-navigation-response
bool allows_ancestors(const csp::Policy& policy, const Frame& frame) {
  return std::ranges::all_of(frame.ancestor_documents(), [&](const DocumentHost* ancestor) {
    const Result<Url> origin = Url::parse(ancestor->origin().serialize());
    return origin && policy.allows_url(Directive::frame_ancestors, *origin);
  });
}

// A document knows the URLs that it asked for, but not where a frame of another origin goes by itself.
Url only_origin_of(const Url& url) {
  const Result<Url> origin = Url::parse(url.is_http() ? Origin::of(url).serialize() : url.protocol());
  return origin ? *origin : Url();
}

}  // namespace

// https://w3c.github.io/webappsec-upgrade-insecure-requests/#upgrade-request
bool NavigationPolicies::should_upgrade(const Url& url) const {
  if (parent() != nullptr && parent()->policies().upgrades_insecure_requests) return true;
  return initiator_ && initiator_->container.upgrades_insecure_requests &&
         (parent() != nullptr || initiator_->is_form_submission || url.host() == initiator_->url.host());
}

Status NavigationPolicies::check_request(const Url& url, NavigationSource& source) {
  first_url_ = url;
  source.upgrades_insecure_requests = upgrades_ = should_upgrade(url);
  // The renderer has applied form-action to the first URL, before it opened any window for the form.
  if (initiator_ && initiator_->is_form_submission)
    add_redirect_rules(source, initiator_->container, Directive::form_action);
  if (parent() == nullptr) return {};
  source.parent_embedder_policy = parent()->policies().embedder;
  add_redirect_rules(source, parent()->policies(), Directive::frame_src);
  return check_url(*parent(), Directive::frame_src, url, csp::Hop::first);
}

void NavigationPolicies::report_redirect(const Url& location) const {
  if (parent() != nullptr)
    std::ignore = check_url(*parent(), Directive::frame_src, location, csp::Hop::redirected);
  if (!initiator_ || !initiator_->is_form_submission) return;
  for (const Frame* frame : frames_.all()) {
    if (frame->document() != nullptr && frame->document()->id() == initiator_->document)
      std::ignore = check_url(*frame->document(), Directive::form_action, location, csp::Hop::redirected);
  }
}

Status NavigationPolicies::check_url(const DocumentHost& document, Directive directive, Url url,
                                     csp::Hop hop) const {
  if (upgrades_ && url.scheme() == "http") url.set_protocol("https");
  const bool is_form_action = directive == Directive::form_action;
  const bool may_know_url = is_form_action || Origin::of(url) == document.origin();
  const Url shown = is_form_action ? first_url_ : may_know_url ? url : only_origin_of(url);
  const std::vector<csp::SerializedPolicy>& policies = document.policies().content;
  Status verdict;
  for (std::uint32_t i = 0; i < policies.size(); ++i) {
    const csp::Policy policy(policies[i]);
    if (policy.allows_url(directive, url, hop)) continue;
    document.renderer().send(msg::ReportViolation{document.id(), i, is_form_action, shown});
    if (policy.is_enforced()) verdict = fail("it {}", policy.describe_violation(directive));
  }
  return verdict;
}

// An enforced frame-ancestors takes the place of X-Frame-Options.
Status NavigationPolicies::check_frame_ancestors(const NavigationResponse& response,
                                                 const msg::PolicyContainer& own) const {
  bool replaces_frame_options = false;
  for (const csp::SerializedPolicy& text : own.content) {
    const csp::Policy policy(text);
    if (policy.sources_for(Directive::frame_ancestors) == nullptr) continue;
    replaces_frame_options |= policy.is_enforced();
    if (allows_ancestors(policy, frame_)) continue;
    const std::string why = policy.describe_violation(Directive::frame_ancestors);
    if (policy.is_enforced()) return fail("it {}", why);
    frame_.tab().report(
        event::Console{msg::ConsoleLevel::warn, fmt::format("{} {}", response.url.href(), why)});
  }
  return replaces_frame_options ? Status() : check_frame_options(response, frame_);
}

Status NavigationPolicies::accept_response(const NavigationResponse& response) {
  if (!response.url.is_http()) return {};
  Result<msg::PolicyContainer> own = policies_from_headers(response.url, response.headers);
  if (!own) return own.error();
  if (Status allowed = check_frame_ancestors(response, *own); !allowed) return allowed;
  // https://html.spec.whatwg.org/multipage/browsers.html#check-a-navigation-response's-adherence-to-its-embedder-policy
  const bool has_embedder_policy = own->embedder != msg::EmbedderPolicy::unsafe_none;
  if (parent() != nullptr && parent()->policies().embedder != msg::EmbedderPolicy::unsafe_none &&
      !has_embedder_policy) {
    return fail("its parent has a Cross-Origin-Embedder-Policy, so it must have one too");
  }
  for (const csp::SerializedPolicy& text : own->content) {
    if (const csp::Policy policy(text); policy.sandbox())
      sandbox_ |= parse_sandbox_keywords(*policy.sandbox());
  }
  opener_policy_ = opener_policy_of(response, has_embedder_policy);
  from_response_ = std::move(*own);
  return {};
}

// https://html.spec.whatwg.org/multipage/browsers.html#determining-navigation-params-policy-container
msg::PolicyContainer NavigationPolicies::container_for(const Url& url) const {
  msg::PolicyContainer container = from_response_;
  if (url.scheme() == "about" || url.scheme() == "data") {
    // History keeps no policies, so a frame that is shown again has no initiator's, and takes its parent's.
    if (parent() != nullptr) container = parent()->policies();
    if (initiator_) container = initiator_->container;
  }
  if (parent() != nullptr) {
    container.upgrades_insecure_requests |= parent()->policies().upgrades_insecure_requests;
    if (container.embedder == msg::EmbedderPolicy::unsafe_none)
      container.embedder = parent()->policies().embedder;
  }
  return container;
}

bool NavigationPolicies::is_cross_origin_isolated(const Origin& origin) const {
  if (parent() == nullptr) return opener_policy_ == OpenerPolicy::same_origin_plus_coep;
  return parent()->is_cross_origin_isolated() && parent()->origin() == origin;
}

}  // namespace bulkhead
