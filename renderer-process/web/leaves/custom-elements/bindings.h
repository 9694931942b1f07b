// What this folder gives to scripts. features.cpp calls it once, in the zygote.
#pragma once

namespace bulkhead::web {

void bind_element_internals();
void bind_registry();

// It must follow the definitions of all HTML elements, since it gives their interfaces constructors.
inline void bind_custom_elements() {
  bind_element_internals();
  bind_registry();
}

}  // namespace bulkhead::web
