// What this folder gives to scripts. features.cpp calls it once, in the zygote.
#pragma once

namespace bulkhead::web {

void bind_node_scope();
void bind_wsh_scope();

inline void bind_hosts() {
  bind_node_scope();
  bind_wsh_scope();
}

}  // namespace bulkhead::web
