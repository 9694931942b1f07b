#include "renderer-process/web/services/policies/policies.h"

#include <algorithm>

#include "common/text.h"
#include "ipc/policies/policy_container.h"
#include "renderer-process/dom/element.h"
#include "renderer-process/web/scope/narrator.h"
#include "renderer-process/web/services/policies/integrity.h"

namespace bulkhead::web {
namespace {

using csp::Directive;

// https://w3c.github.io/webappsec-csp/#effective-directive-for-a-request. Nothing governs a report.
std::optional<Directive> directive_for(msg::Destination destination) {
  switch (destination) {
    case msg::Destination::script:
      return Directive::script_src_elem;
    case msg::Destination::worker:
      return Directive::worker_src;
    case msg::Destination::style:
      return Directive::style_src_elem;
    case msg::Destination::image:
      return Directive::img_src;
    case msg::Destination::font:
      return Directive::font_src;
    case msg::Destination::report:
      return std::nullopt;
    default:
      return Directive::connect_src;
  }
}

std::string_view subject_for(csp::InlineKind kind) {
  switch (kind) {
    case csp::InlineKind::script_element:
      return "An inline script";
    case csp::InlineKind::event_handler:
      return "An event handler attribute";
    case csp::InlineKind::javascript_url:
      return "A javascript: URL";
    case csp::InlineKind::style_element:
      return "A <style> element";
    case csp::InlineKind::style_attribute:
      break;
  }
  return "A style attribute";
}

bool looks_like_swallowed_tag(std::string_view text) {
  const std::string lower = to_ascii_lower(text);
  return lower.find("<script") != std::string::npos || lower.find("<style") != std::string::npos;
}

}  // namespace

// Injected markup that is left open takes the attributes of the next tag, its nonce among them.
std::string_view usable_nonce_of(const dom::Element& element) {
  const auto is_suspect = [](const dom::Attribute& attribute) {
    return looks_like_swallowed_tag(attribute.name) || looks_like_swallowed_tag(attribute.value);
  };
  const std::string_view nonce = element.nonce();
  return nonce.empty() || std::ranges::any_of(element.attributes(), is_suspect) ? "" : nonce;
}

void Policies::adopt(msg::PolicyContainer container) {
  container_ = std::move(container);
  parsed_.clear();
  for (const csp::SerializedPolicy& each : container_.content) {
    parsed_.emplace_back(each);
  }
}

Status Policies::add(const csp::SerializedPolicy& policy) {
  Status added = add_content_policy(container_, policy);
  if (added) parsed_.emplace_back(policy);
  return added;
}

bool Policies::hides_nonces() const {
  return !std::ranges::all_of(container_.content, &csp::SerializedPolicy::is_from_meta);
}

// Only for comparing: the browser upgrades the request itself.
Url Policies::upgraded(Url url) const {
  if (container_.upgrades_insecure_requests && url.scheme() == "http") url.set_protocol("https");
  return url;
}

Status Policies::check_request(msg::Request& request, const csp::Credentials& credentials) {
  if (!request.referrer_policy) request.referrer_policy = container_.referrer;
  request.upgrades_insecure_requests |= container_.upgrades_insecure_requests;
  request.embedder_policy = container_.embedder;
  const std::optional<Directive> directive = directive_for(request.destination);
  if (!directive || parsed_.empty()) return {};
  for (const csp::Policy& policy : parsed_) {
    request.redirect_rules.push_back(redirect_rule_for(policy, *directive, credentials));
  }
  return check_url(*directive, upgraded(request.url), credentials);
}

bool Policies::would_be_violated_by(const msg::Request& request, const csp::Credentials& credentials) const {
  const std::optional<Directive> directive = directive_for(request.destination);
  return directive && std::ranges::any_of(parsed_, [&](const csp::Policy& policy) {
           return !policy.allows_url(*directive, upgraded(request.url), csp::Hop::first, credentials);
         });
}

Status Policies::check_url(Directive directive, const Url& url, const csp::Credentials& credentials) {
  Status verdict;
  for (std::size_t i = 0; i < parsed_.size(); ++i) {
    if (parsed_[i].allows_url(directive, url, csp::Hop::first, credentials)) continue;
    report_url(i, directive, url, csp::Hop::first);
    if (parsed_[i].is_enforced()) verdict = fail("it {}", parsed_[i].describe_violation(directive));
  }
  return verdict;
}

void Policies::report_url(std::size_t policy, Directive directive, const Url& url, csp::Hop hop) {
  if (policy >= parsed_.size() || parsed_[policy].sources_for(directive) == nullptr) return;
  const std::string subject =
      (hop == csp::Hop::redirected ? "A redirect from " : "") + shorten(url.href(), kLongestShownUrl);
  reporter_.report(parsed_[policy], {directive, subject, url_for_reports(url)});
}

void Policies::report_redirect(msg::Destination destination, const Url& url,
                               const std::vector<std::uint32_t>& rules) {
  const std::optional<Directive> directive = directive_for(destination);
  if (!directive) return;
  for (const std::uint32_t rule : rules) {
    report_url(rule, *directive, url, csp::Hop::redirected);
  }
}

void Policies::report_navigation(const msg::ReportViolation& found) {
  const Directive directive = found.is_form_action ? Directive::form_action : Directive::frame_src;
  if (found.policy >= parsed_.size() || parsed_[found.policy].sources_for(directive) == nullptr) return;
  const bool is_only_origin = !found.is_form_action && found.url.is_http() &&
                              Origin::of(found.url) != parsed_[found.policy].source().self;
  const std::string blocked = is_only_origin ? Origin::of(found.url).serialize() : url_for_reports(found.url);
  reporter_.report(parsed_[found.policy],
                   {directive, "A navigation to " + shorten(blocked, kLongestShownUrl), blocked});
}

bool Policies::allows_inline(csp::InlineKind kind, std::string_view code, dom::Element* element,
                             bool is_parser_inserted) {
  if (parsed_.empty()) return true;
  const csp::Credentials credentials{.nonce = element != nullptr ? usable_nonce_of(*element) : "",
                                     .is_parser_inserted = is_parser_inserted};
  const csp::Digester digester = [code](csp::HashAlgorithm algorithm) { return digest_of(code, algorithm); };
  bool is_allowed = true;
  for (const csp::Policy& policy : parsed_) {
    if (policy.allows_inline(kind, digester, credentials)) continue;
    reporter_.report(policy,
                     {csp::directive_for(kind), std::string(subject_for(kind)), "inline", code, element});
    is_allowed &= !policy.is_enforced();
  }
  return is_allowed;
}

bool Policies::allows_compiling(js::DynamicCode kind, const js::Value& code) {
  const bool is_script = kind == js::DynamicCode::script;
  bool is_allowed = true;
  for (const csp::Policy& policy : parsed_) {
    if (is_script ? policy.allows_eval() : policy.allows_web_assembly()) continue;
    const std::string text = code.is_string() ? code.to_string() : "";
    reporter_.report(policy,
                     {Directive::script_src, is_script ? "Evaluating a string" : "Compiling WebAssembly",
                      is_script ? "eval" : "wasm-eval", text});
    is_allowed &= !policy.is_enforced();
  }
  return is_allowed;
}

bool Policies::allows_form_action(const Url& url) {
  return static_cast<bool>(check_url(Directive::form_action, upgraded(url)));
}

bool Policies::allows_base_url(const Url& url) {
  if (!base_url_verdict_ || base_url_verdict_->first != url)
    base_url_verdict_.emplace(url, static_cast<bool>(check_url(Directive::base_uri, url)));
  return base_url_verdict_->second;
}

}  // namespace bulkhead::web
