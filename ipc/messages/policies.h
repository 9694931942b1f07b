// The part of the page conversation (page.h) about the rules that a server sets for its document.
//
// The browser reads them from a navigation's response, or copies them from the document's creator. A renderer
// applies those that protect the document itself. The browser applies those about frames and navigations.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "common/csp/serialized_policy.h"
#include "common/ids.h"
#include "ipc/messages/network.h"

namespace bulkhead::msg {

// For each document or worker. Sites send one or two, of a few kilobytes.
inline constexpr std::size_t kMostContentPolicies = 256;
inline constexpr std::size_t kMostContentPolicyBytes = std::size_t{512} << 10;

// https://html.spec.whatwg.org/multipage/browsers.html#policy-containers
struct PolicyContainer {
  std::vector<csp::SerializedPolicy> content;
  ReferrerPolicy referrer = ReferrerPolicy::strict_origin_when_cross_origin;
  EmbedderPolicy embedder = EmbedderPolicy::unsafe_none;
  bool upgrades_insecure_requests = false;  // A policy of its own says so, or one of an ancestor's.
};

// Browser to renderer.

// A navigation has broken the document's frame-src or form-action.
struct ReportViolation {
  DocumentId document;
  std::uint32_t policy = 0;  // An index into the container's `content`.
  bool is_form_action = false;
  Url url;  // Cut down to what the document may know.
};

// Renderer to browser. Both come from <meta> elements.

struct AddContentPolicy {
  DocumentId document;
  std::string text;
};

struct SetReferrerPolicy {
  DocumentId document;
  ReferrerPolicy policy = ReferrerPolicy::strict_origin_when_cross_origin;
};

}  // namespace bulkhead::msg
