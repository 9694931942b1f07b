// Draws the window's own parts with Cairo and Pango. It belongs to the ui thread.
#pragma once

#include <memory>

#include "browser-process/window/platform.h"

namespace bulkhead::window {

// The pixels outlive it.
std::unique_ptr<Canvas> make_cairo_canvas(const PixelSpan& pixels);

}  // namespace bulkhead::window
