#include "renderer-process/web/services/network/resource_request.h"

#include <utility>

#include "common/text.h"
#include "ipc/policies/policy_container.h"
#include "renderer-process/dom/element.h"
#include "renderer-process/web/services/policies/policies.h"

namespace bulkhead::web {

ResourceRequest ResourceRequest::plain(Url url, msg::Destination destination, msg::RequestMode mode) {
  using enum msg::CredentialsMode;
  return {.details = {.url = std::move(url),
                      .mode = mode,
                      .credentials = mode == msg::RequestMode::no_cors ? include : same_origin,
                      .destination = destination}};
}

ResourceRequest ResourceRequest::with_cors() && {
  if (std::exchange(details.mode, msg::RequestMode::cors) == msg::RequestMode::no_cors)
    details.credentials = msg::CredentialsMode::same_origin;
  return std::move(*this);
}

ResourceRequest request_for(std::string_view tag, const AttributeReader& attribute, Url url,
                            msg::Destination destination) {
  const std::optional<std::string_view> cross_origin = attribute("crossorigin");
  ResourceRequest request = ResourceRequest::plain(
      std::move(url), destination, cross_origin ? msg::RequestMode::cors : msg::RequestMode::no_cors);
  if (cross_origin && equals_ignoring_case(*cross_origin, "use-credentials"))
    request.details.credentials = msg::CredentialsMode::include;
  request.details.referrer_policy = referrer_policy_named(attribute("referrerpolicy").value_or(""));
  request.element_name = tag;
  if (tag == "script" || tag == "link") {
    request.integrity = attribute("integrity").value_or("");
    request.nonce = attribute("nonce").value_or("");
  }
  return request;
}

ResourceRequest request_for(const dom::Element& element, Url url, msg::Destination destination) {
  const auto read = [&](std::string_view name) -> std::optional<std::string_view> {
    if (name == "nonce") return usable_nonce_of(element);
    const dom::Attribute* found = element.find_attribute("", name);
    return found != nullptr ? std::optional(found->value.view()) : std::nullopt;
  };
  return request_for(element.local_name(), read, std::move(url), destination);
}

std::optional<msg::ReferrerPolicy> referrer_policy_of(const dom::Element& element) {
  return referrer_policy_named(element.attribute_or_empty("referrerpolicy"_name));
}

}  // namespace bulkhead::web
