#include "common/url/site.h"

#include <libpsl.h>

#include "common/url/host.h"

namespace bulkhead {
namespace {

// https://url.spec.whatwg.org/#host-registrable-domain, or else the host itself.
std::string registrable_domain(const std::string& host) {
  if (is_ip_address(host)) return host;
  // libpsl would take a final dot for an empty top-level label, and make "a.com." and "b.com." one site.
  const std::string name = host.substr(0, host.find_last_not_of('.') + 1);
  const char* domain = psl_registrable_domain(psl_builtin(), name.c_str());
  return domain == nullptr ? host : domain + host.substr(name.size());
}

}  // namespace

Site Site::of(const Origin& origin) {
  if (origin.is_opaque()) return Site("opaque", origin.nonce);
  return Site(origin.scheme + "://" + registrable_domain(origin.host));
}

Site Site::for_error_pages() {
  return Site("error-page");
}

}  // namespace bulkhead
