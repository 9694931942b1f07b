// The rules that turn an http: URL into an https: one, or refuse it.
#pragma once

#include "browser-process/network/request/fetch_state.h"

namespace bulkhead {

// For a page whose content security policy asks for it:
// https://w3c.github.io/webappsec-upgrade-insecure-requests/.
void upgrade_insecure_request(FetchState& fetch);

// Within a secure page, images are upgraded and all else is refused:
// https://w3c.github.io/webappsec-mixed-content/.
void upgrade_mixed_image(FetchState& fetch);
Status check_mixed_content(const FetchState& fetch);

// For a host that has asked for it: https://www.rfc-editor.org/rfc/rfc6797#section-8.
void upgrade_by_hsts(FetchState& fetch);
void note_hsts(FetchState& fetch);

}  // namespace bulkhead
