// A request for a script, a style sheet, an image or the like, and how an element's attributes shape it.
// Every element that loads something builds its request here. Any thread.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "common/csp/policy.h"
#include "ipc/messages/network.h"

namespace bulkhead::dom {
class Element;
}

namespace bulkhead::web {

struct ResourceRequest {
  // It has the credentials that go with `mode` when nothing asks for others.
  static ResourceRequest plain(Url url, msg::Destination destination,
                               msg::RequestMode mode = msg::RequestMode::no_cors);

  // Modules and fonts use CORS whether or not their element has `crossorigin`.
  ResourceRequest with_cors() &&;

  csp::Credentials credentials() const { return {nonce, integrity, is_parser_inserted}; }

  // Without a referrer or a referrer policy, it gets those of the global.
  msg::Request details;
  std::string integrity;
  std::string nonce;
  bool is_parser_inserted = false;
  std::string element_name;  // Of the element that asks, if one does.
};

// Reads `crossorigin`, `referrerpolicy` and, for a script or a link, `integrity` and `nonce`:
// https://html.spec.whatwg.org/multipage/urls-and-fetching.html#create-a-potential-cors-request
ResourceRequest request_for(const dom::Element& element, Url url, msg::Destination destination);

// For a tag that is not an element yet.
using AttributeReader = std::function<std::optional<std::string_view>(std::string_view name)>;
ResourceRequest request_for(std::string_view tag, const AttributeReader& attribute, Url url,
                            msg::Destination destination);

// What the `referrerpolicy` attribute asks for, if anything.
std::optional<msg::ReferrerPolicy> referrer_policy_of(const dom::Element& element);

}  // namespace bulkhead::web
