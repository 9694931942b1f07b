// What this folder gives to scripts. features.cpp calls it once, in the zygote.
#pragma once

namespace bulkhead::web {

void bind_load_entries();
void bind_performance();
void bind_performance_observer();
void bind_user_timing();

inline void bind_timing() {
  bind_load_entries();
  bind_performance();
  bind_performance_observer();
  bind_user_timing();
}

}  // namespace bulkhead::web
