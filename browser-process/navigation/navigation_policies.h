// Applies to one navigation the policies of the documents around it, and works out those of the document that
// it makes: Content Security Policy, the embedder policy and the referrer policy. It is part of a
// NavigationRequest.
#pragma once

#include <optional>

#include "browser-process/tabs/tab.h"
#include "common/csp/policy.h"

namespace bulkhead {

// What the page that asks for a navigation brings to it.
struct InitiatorPolicies {
  DocumentId document;
  Url url;
  msg::PolicyContainer container;
  msg::ReferrerPolicy referrer_policy;  // The container's, unless a link has set another.
  bool is_form_submission = false;
};

class NavigationPolicies {
 public:
  NavigationPolicies(const Frame& frame, const FrameDirectory& frames,
                     std::optional<InitiatorPolicies> initiator)
      : frame_(frame), frames_(frames), initiator_(std::move(initiator)) {}

  // Applies frame-src to the first URL, and fills in what the network thread needs for the later ones.
  Status check_request(const Url& url, NavigationSource& source);

  // Tells the documents whose policies a redirect breaks. The network thread refuses to follow it.
  void report_redirect(const Url& location) const;

  // Takes the response's policies, unless they forbid showing it in this frame.
  Status accept_response(const NavigationResponse& response);

  // For the new document, which inherits its creator's if it has no server.
  msg::PolicyContainer container_for(const Url& url) const;

  msg::SandboxFlags sandbox() const { return sandbox_; }
  OpenerPolicy opener_policy() const { return opener_policy_; }

  // https://html.spec.whatwg.org/multipage/webappapis.html#concept-settings-object-cross-origin-isolated-capability
  bool is_cross_origin_isolated(const Origin& origin) const;

 private:
  const DocumentHost* parent() const {
    return frame_.parent() != nullptr ? frame_.parent()->document() : nullptr;
  }
  bool should_upgrade(const Url& url) const;
  Status check_url(const DocumentHost& document, csp::Directive directive, Url url, csp::Hop hop) const;
  Status check_frame_ancestors(const NavigationResponse& response, const msg::PolicyContainer& own) const;

  const Frame& frame_;
  const FrameDirectory& frames_;
  const std::optional<InitiatorPolicies> initiator_;
  Url first_url_;
  bool upgrades_ = false;
  msg::PolicyContainer from_response_;
  msg::SandboxFlags sandbox_ = 0;
  OpenerPolicy opener_policy_ = OpenerPolicy::unsafe_none;
};

}  // namespace bulkhead
