// One Content Security Policy as text, which is how it passes between threads and processes. A value.
#pragma once

#include <string>

#include "common/url/origin.h"

namespace bulkhead::csp {

struct SerializedPolicy {
  std::string text;
  Origin self;              // What 'self' means. A document that inherits the policy keeps it.
  bool is_enforced = true;  // Otherwise a violation is only reported.
  bool is_from_meta = false;
};

}  // namespace bulkhead::csp
