// What this folder gives to scripts. features.cpp calls it once, in the zygote.
#pragma once

namespace bulkhead::web {

void bind_css_namespace();
void bind_css_rules();
void bind_media_list();
void bind_media_queries();
void bind_style_declaration();
void bind_style_sheets();

inline void bind_cssom() {
  bind_css_namespace();
  bind_css_rules();
  bind_media_list();
  bind_media_queries();
  bind_style_declaration();
  bind_style_sheets();
}

}  // namespace bulkhead::web
