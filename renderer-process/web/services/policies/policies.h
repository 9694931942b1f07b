// The rules that one global's server has set for it, and the checks that apply them in a renderer. A check
// reports each violation, and then answers whether the action may go ahead: a report-only policy lets it.
// It is part of that global. No check runs script.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "common/csp/policy.h"
#include "ipc/messages/policies.h"
#include "renderer-process/js/realm.h"
#include "renderer-process/web/services/policies/violation_reporter.h"

namespace bulkhead::web {

// The nonce that an element may show to a policy: https://w3c.github.io/webappsec-csp/#is-element-nonceable
std::string_view usable_nonce_of(const dom::Element& element);

class Policies {
 public:
  Policies(GlobalScope& scope, ViolationReporter::RequestSender send) : reporter_(scope, std::move(send)) {}

  const msg::PolicyContainer& container() const { return container_; }
  ViolationReporter& reporter() { return reporter_; }

  void adopt(msg::PolicyContainer container);
  Status add(const csp::SerializedPolicy& policy);
  void set_referrer_policy(msg::ReferrerPolicy policy) { container_.referrer = policy; }

  // Whether a header gave it a policy, in which case markup must not give its nonces away.
  bool hides_nonces() const;

  // Also gives the request what the browser needs in order to apply the policies to its redirects.
  Status check_request(msg::Request& request, const csp::Credentials& credentials);

  // For a guess at a request. It reports nothing.
  bool would_be_violated_by(const msg::Request& request, const csp::Credentials& credentials) const;

  // The browser has found that a redirect broke these of a request's `redirect_rules`. `url` is the first
  // one.
  void report_redirect(msg::Destination destination, const Url& url, const std::vector<std::uint32_t>& rules);
  void report_navigation(const msg::ReportViolation& found);

  bool allows_inline(csp::InlineKind kind, std::string_view code, dom::Element* element,
                     bool is_parser_inserted = false);
  bool allows_compiling(js::DynamicCode kind, const js::Value& code);
  bool allows_form_action(const Url& url);
  bool allows_object(const Url& url) { return static_cast<bool>(check_url(csp::Directive::object_src, url)); }

  // The answer stands until the URL changes, so a <base> is reported once, and outlasts a later policy.
  bool allows_base_url(const Url& url);

 private:
  Status check_url(csp::Directive directive, const Url& url, const csp::Credentials& credentials = {});
  void report_url(std::size_t policy, csp::Directive directive, const Url& url, csp::Hop hop);
  Url upgraded(Url url) const;

  msg::PolicyContainer container_;
  std::vector<csp::Policy> parsed_;  // The container's `content`.
  ViolationReporter reporter_;
  std::optional<std::pair<Url, bool>> base_url_verdict_;
};

}  // namespace bulkhead::web
