// Who may use the debugging port. A pure function; any thread.
#pragma once

#include <string>
#include <vector>

#include "common/result.h"

namespace bulkhead::devtools {

// Takes a request's Host and Origin headers. A web page in any browser can reach loopback: directly, when it
// has to name its origin, or through a name of its own that it points there, which then shows as the host.
Status check_is_local(const std::vector<std::string>& hosts, const std::vector<std::string>& origins);

}  // namespace bulkhead::devtools
