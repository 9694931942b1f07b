// The blob: URLs of this process: https://w3c.github.io/FileAPI/#url. Any thread.
#pragma once

#include "renderer-process/js/interface.h"
#include "renderer-process/web/loading/network_client.h"

namespace bulkhead::web {

class GlobalScope;

Response read_blob_url(const Url& url);
void revoke_blob_urls_of(const GlobalScope& creator);

// Adds createObjectURL and revokeObjectURL.
void bind_blob_urls(js::Interface& url_interface);

}  // namespace bulkhead::web
