// What this folder gives to scripts. features.cpp calls it once, in the zygote.
#pragma once

namespace bulkhead::web {

void define_svg_elements();
void bind_svg_values();
void bind_svg_attributes();
void bind_svg_geometry();

inline void bind_svg() {
  define_svg_elements();
  bind_svg_values();
  bind_svg_attributes();
  bind_svg_geometry();
}

}  // namespace bulkhead::web
