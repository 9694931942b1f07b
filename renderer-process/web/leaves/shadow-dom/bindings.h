// What this folder gives to scripts. features.cpp calls it once, in the zygote.
#pragma once

namespace bulkhead::web {

void bind_adopted_sheets();
void bind_shadow_markup();
void bind_shadow_roots();
void bind_slots();

inline void bind_shadow_dom() {
  bind_adopted_sheets();
  bind_shadow_markup();
  bind_shadow_roots();
  bind_slots();
}

}  // namespace bulkhead::web
