// What this folder gives to scripts. features.cpp calls it once, in the zygote.
#pragma once

namespace bulkhead::web {

void bind_canvas_element();
void bind_canvas_path();
void bind_canvas_styles();
void bind_canvas_text();
void bind_context_2d();
void bind_context_state();
void bind_bitmap_renderer();
void bind_image_bitmap();
void bind_image_data();
void bind_offscreen_canvas();

inline void bind_canvas() {
  bind_canvas_element();
  bind_canvas_path();
  bind_canvas_styles();
  bind_canvas_text();
  bind_context_2d();
  bind_context_state();
  bind_bitmap_renderer();
  bind_image_bitmap();
  bind_image_data();
  bind_offscreen_canvas();
}

}  // namespace bulkhead::web
