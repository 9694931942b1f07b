// What this folder gives to scripts. features.cpp calls it once, in the zygote.
#pragma once

namespace bulkhead::web {

void define_forms();  // Before anything is bound to the interface of one of their tags.
void bind_forms();
void bind_inputs();
void bind_selects();

inline void bind_form_apis() {
  bind_forms();
  bind_inputs();
  bind_selects();
}

}  // namespace bulkhead::web
