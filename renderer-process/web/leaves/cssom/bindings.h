// What this folder gives to scripts. features.cpp calls it once, in the zygote.
#pragma once

namespace bulkhead::web {

void bind_media_queries();
void bind_style_declaration();
void bind_style_sheets();

inline void bind_cssom() {
  bind_media_queries();
  bind_style_declaration();
  bind_style_sheets();
}

}  // namespace bulkhead::web
