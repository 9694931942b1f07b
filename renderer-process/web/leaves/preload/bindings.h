// What this folder gives to pages. features.cpp calls it once, in the zygote.
#pragma once

namespace bulkhead::web {

// It takes over <link>, so it comes after the CSSOM has defined that.
void define_preloading_link();

}  // namespace bulkhead::web
