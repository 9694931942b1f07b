// A host's request to be reached only over HTTPS. A value; any thread.
#pragma once

#include <chrono>
#include <string>

namespace bulkhead {

struct HstsEntry {
  std::string host;  // Without a final dot.
  std::chrono::sys_seconds expires;
  bool includes_subdomains = false;
};

}  // namespace bulkhead
