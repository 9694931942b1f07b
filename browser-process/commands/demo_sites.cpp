#include "browser-process/commands/demo_sites.h"

namespace bulkhead {

const Result<BundledPages>& DemoSites::pages() {
  if (!pages_) pages_ = BundledPages::read();
  return *pages_;
}

Result<Url> DemoSites::serve(const BundledPage& page) {
  if (!server_) {
    Result<SiteServer> server = SiteServer::start({.root = pages()->root, .folder_per_host = true});
    if (!server) return server.error();
    server_.emplace(std::move(*server));
  }
  return Url::parse(server_->url(page.host, page.path));
}

}  // namespace bulkhead
