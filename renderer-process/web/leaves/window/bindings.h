// What this folder gives to scripts. features.cpp calls it once, in the zygote.
#pragma once

namespace bulkhead::web {

void bind_cookies();
void bind_location_and_history();
void bind_user_activation();
void bind_window();

inline void bind_window_apis() {
  bind_cookies();
  bind_location_and_history();
  bind_user_activation();
  bind_window();
}

}  // namespace bulkhead::web
