// What this folder gives to scripts. features.cpp calls it once, in the zygote.
#pragma once

namespace bulkhead::web {

void define_page_elements();
void bind_mutation_events();

}  // namespace bulkhead::web
