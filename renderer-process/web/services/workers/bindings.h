// What this folder gives to scripts. features.cpp calls it once, in the zygote.
#pragma once

namespace bulkhead::web {

void bind_worker();
void bind_worker_scope();

inline void bind_workers() {
  bind_worker();
  bind_worker_scope();
}

}  // namespace bulkhead::web
