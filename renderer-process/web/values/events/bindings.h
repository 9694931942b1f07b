// What this folder gives to scripts. features.cpp calls it once, in the zygote.
#pragma once

namespace bulkhead::web {

void bind_events();
void bind_abort();

inline void bind_event_apis() {
  bind_events();
  bind_abort();
}

}  // namespace bulkhead::web
