// What this folder gives to scripts. features.cpp calls it once, in the zygote.
#pragma once

namespace bulkhead::web {

void bind_blob();
void bind_crypto();
void bind_form_data();
void bind_pair_iterator();
void bind_search_params();
void bind_text_codecs();
void bind_url();

inline void bind_data_apis() {
  bind_blob();
  bind_crypto();
  bind_form_data();
  bind_pair_iterator();
  bind_search_params();
  bind_text_codecs();
  bind_url();
}

}  // namespace bulkhead::web
