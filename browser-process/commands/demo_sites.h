// The bundled pages, and the server that is started for them on first use. It belongs to the ui thread.
#pragma once

#include <optional>

#include "common/result.h"
#include "common/url/url.h"
#include "tools/site-server/client/bundled_pages.h"
#include "tools/site-server/client/site_server.h"

namespace bulkhead {

class DemoSites {
 public:
  const Result<BundledPages>& pages();

  // `page` is one of pages().
  Result<Url> serve(const BundledPage& page);

 private:
  std::optional<Result<BundledPages>> pages_;
  std::optional<SiteServer> server_;
};

}  // namespace bulkhead
