#include "common/url/site.h"

#include <libpsl.h>

#include "common/subprocess.h"
#include "common/url/host.h"

namespace bulkhead {
namespace {

// The newest of three: the list that is installed with the browser, the system's, and the one built into
// libpsl. It is kept until the process ends.
const psl_ctx_t* public_suffixes() {
  static const psl_ctx_t* const list = psl_latest(sibling_program("public_suffix_list.dafsa").c_str());
  return list;
}

// https://url.spec.whatwg.org/#host-registrable-domain, or else the host itself.
std::string registrable_domain(const std::string& host) {
  if (is_ip_address(host)) return host;
  // libpsl would take a final dot for an empty top-level label, and make "a.com." and "b.com." one site.
  const std::string name = host.substr(0, host.find_last_not_of('.') + 1);
  const char* domain = psl_registrable_domain(public_suffixes(), name.c_str());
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
