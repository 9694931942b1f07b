// Runs the rest of a test case once under each network model.
#pragma once

#include "browser-process/network/types/network_types.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::test {

// Call it once in a case.
inline NetworkModelKind every_model() {
  using enum NetworkModelKind;
  return GENERATE(event_loop, thread_pool, thread_per_request, blocking_select);
}

}  // namespace bulkhead::test
