// What this folder gives to scripts. features.cpp calls it once, in the zygote.
#pragma once

namespace bulkhead::web {

void bind_dom_matrix();
void bind_dom_point();
void bind_dom_quad();
void bind_dom_rect();
void bind_geometry();
void bind_viewport();

inline void bind_geometry_apis() {
  bind_dom_matrix();
  bind_dom_point();
  bind_dom_quad();
  bind_dom_rect();
  bind_geometry();
  bind_viewport();
}

}  // namespace bulkhead::web
