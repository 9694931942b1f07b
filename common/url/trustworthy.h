// Which URLs cannot be tampered with on the way:
// https://w3c.github.io/webappsec-secure-contexts/#potentially-trustworthy-origin. Any thread.
#pragma once

#include "common/url/url.h"

namespace bulkhead {

// Whether it is over HTTPS, or names a server on this machine.
bool is_potentially_trustworthy(const Url& url);

}  // namespace bulkhead
