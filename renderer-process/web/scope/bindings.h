// What this folder gives to scripts. features.cpp calls it once, in the zygote.
#pragma once

namespace bulkhead::web {

void bind_global_scope();
void bind_console();

inline void bind_scope() {
  bind_global_scope();
  bind_console();
}

}  // namespace bulkhead::web
