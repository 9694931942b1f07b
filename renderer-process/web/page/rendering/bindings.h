// What this folder gives to scripts. features.cpp calls it once, in the zygote.
#pragma once

namespace bulkhead::web {

void bind_animation_events();
void bind_images();

inline void bind_rendering() {
  bind_animation_events();
  bind_images();
}

}  // namespace bulkhead::web
