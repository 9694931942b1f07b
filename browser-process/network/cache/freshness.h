// Which responses a private cache may keep, and for how long: https://www.rfc-editor.org/rfc/rfc9111.
// Any thread.
#pragma once

#include "browser-process/network/http/http_date.h"
#include "browser-process/network/http/response.h"

namespace bulkhead {

// Until when a response that arrives `now` can be used without asking its server.
WallTime fresh_until(const ResponseHead& head, WallTime now);

// The request headers that ask whether the response has changed. None if it has no validator.
Headers conditions_for(const ResponseHead& head);

// It is allowed to be kept, and there is a way to use it again.
bool is_worth_storing(const ResponseHead& head, WallTime now);

}  // namespace bulkhead
