// What this folder gives to scripts. features.cpp calls it once, in the zygote.
#pragma once

namespace bulkhead::web {

void bind_data_transfer();
void bind_file_readers();

inline void bind_file_apis() {
  bind_data_transfer();
  bind_file_readers();
}

}  // namespace bulkhead::web
