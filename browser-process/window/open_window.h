// Loads the desktop module, and has it open a window. Ui thread.
#pragma once

#include <memory>

#include "browser-process/window/platform.h"

namespace bulkhead::window {

// With room for pages of that size, if one is given. A kiosk's fills the screen.
Result<std::unique_ptr<NativeWindow>> open_native_window(std::optional<Size> viewport, bool is_kiosk);

}  // namespace bulkhead::window
