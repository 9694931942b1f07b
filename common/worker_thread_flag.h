// For state that a renderer's main thread inherits from the zygote, and that each worker needs a copy of.
#pragma once

namespace bulkhead {

// A web worker's thread sets it as it starts.
inline thread_local bool is_worker_thread = false;

}  // namespace bulkhead
