// What this folder gives to scripts. features.cpp calls it once, in the zygote.
#pragma once

namespace bulkhead::web {

void bind_animation_frames();
void bind_idle_callbacks();

inline void bind_frame_callbacks() {
  bind_animation_frames();
  bind_idle_callbacks();
}

}  // namespace bulkhead::web
