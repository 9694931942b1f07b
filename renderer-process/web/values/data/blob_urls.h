// The blob: URLs of this process: https://w3c.github.io/FileAPI/#url. Any thread.
#pragma once

#include "common/url/url.h"
#include "renderer-process/js/interface.h"
#include "renderer-process/web/values/data/blob.h"

namespace bulkhead::web {

class GlobalScope;

// Null if the URL has been revoked, or was never made.
std::shared_ptr<const BlobData> resolve_blob_url(const Url& url);
void revoke_blob_urls_of(const GlobalScope& creator);

// Adds createObjectURL and revokeObjectURL.
void bind_blob_urls(js::Interface& url_interface);

}  // namespace bulkhead::web
