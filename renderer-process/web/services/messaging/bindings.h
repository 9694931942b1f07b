// What this folder gives to scripts. features.cpp calls it once, in the zygote.
#pragma once

namespace bulkhead::web {

void bind_broadcast_channel();
void bind_messaging();

inline void bind_messaging_apis() {
  bind_broadcast_channel();
  bind_messaging();
}

}  // namespace bulkhead::web
