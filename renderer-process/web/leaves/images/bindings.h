// What this folder gives to scripts. features.cpp calls it once, in the zygote.
#pragma once

namespace bulkhead::web {

void define_image_button();  // After the forms have defined their elements.
void bind_images();

}  // namespace bulkhead::web
