// What this folder gives to scripts. features.cpp calls it once, in the zygote.
#pragma once

namespace bulkhead::web {

void bind_scheduler();
void bind_timers();

inline void bind_scheduling() {
  bind_scheduler();
  bind_timers();
}

}  // namespace bulkhead::web
