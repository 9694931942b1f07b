#include "browser-process/network/rules/resource_policy.h"

#include <string>

#include "browser-process/network/rules/cors.h"

namespace bulkhead {
namespace {

// The scheme is ignored, except that what came over HTTPS is not for a page that did not.
bool passes_as_same_site(const Origin& embedder, const Origin& server) {
  if (embedder.is_opaque() || (server.scheme == "https" && embedder.scheme != "https")) return false;
  return Site::of({server.scheme, embedder.host}) == Site::of(server);
}

bool embedder_needs_consent(const FetchState& fetch) {
  const msg::EmbedderPolicy policy = fetch.requester.embedder_policy;
  return policy == msg::EmbedderPolicy::require_corp ||
         (policy == msg::EmbedderPolicy::credentialless && includes_credentials(fetch));
}

}  // namespace

// https://fetch.spec.whatwg.org/#cross-origin-resource-policy-internal-check
Status check_resource_policy(const FetchState& fetch) {
  const Requester& requester = fetch.requester;
  const bool applies = requester.is_navigation()
                           ? requester.embedder_policy != msg::EmbedderPolicy::unsafe_none
                           : fetch.tainting == msg::ResponseType::opaque;
  if (!applies || !requester.embedder || !fetch.url().is_http()) return {};

  const Origin server = Origin::of(fetch.url());
  const std::string policy =
      header_value(fetch.hop->head.headers, "Cross-Origin-Resource-Policy").value_or("");
  if (policy == "cross-origin" || server == *requester.embedder) return {};
  if (policy == "same-site" && passes_as_same_site(*requester.embedder, server)) return {};
  if (policy == "same-site" || policy == "same-origin")
    return fail("blocked by Cross-Origin-Resource-Policy: {} allows only {} use", server.serialize(), policy);
  if (!embedder_needs_consent(fetch)) return {};
  return fail("blocked by Cross-Origin-Embedder-Policy: {} sent no Cross-Origin-Resource-Policy header",
              server.serialize());
}

}  // namespace bulkhead
