// What this folder gives to scripts. features.cpp calls it once, in the zygote.
#pragma once

namespace bulkhead::web {

void bind_intersection_observer();
void bind_resize_observer();

inline void bind_observers() {
  bind_intersection_observer();
  bind_resize_observer();
}

}  // namespace bulkhead::web
