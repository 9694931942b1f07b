// Keeps a new renderer from taking the last threads that `ulimit -u` allows. Threads start on first use, so
// the renderers that are running may still need them.
#pragma once

#include "common/result.h"

namespace bulkhead::zygote {

// Whether the limit is low enough to matter. It cannot be read inside the sandbox.
bool are_threads_scarce();

// Fails unless a few more threads can run.
Status check_room_for_threads();

}  // namespace bulkhead::zygote
