// What `validationMessage` tells the user. It belongs to the main thread.
#pragma once

#include <string>

#include "renderer-process/dom/forms/form_control.h"

namespace bulkhead::web {

// Empty if the control is valid, or is not validated.
std::string validation_message(const dom::FormControl& control);

}  // namespace bulkhead::web
