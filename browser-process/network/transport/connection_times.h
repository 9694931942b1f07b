// When each stage of opening a connection ended or began. A value; any thread.
#pragma once

#include "common/clock.h"

namespace bulkhead {

// A time is zero if the stage did not happen.
struct ConnectionTimes {
  TimePoint lookup_start;
  TimePoint lookup_end;
  TimePoint tls_start;
  TimePoint connect_end;
};

}  // namespace bulkhead
