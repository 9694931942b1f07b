// The colour spaces that a canvas can have: https://html.spec.whatwg.org/multipage/canvas.html#color-spaces
// Any thread.
#pragma once

#include <array>
#include <cstdint>

#include "renderer-process/display/drawing.h"

namespace bulkhead::canvas {

enum class ColorSpace : std::uint8_t { srgb, display_p3 };

// Red, green, blue and alpha, not premultiplied, as ImageData holds them.
using Rgba = std::array<std::uint8_t, 4>;

// To and from a pixel of a display::Bitmap.
std::uint32_t premultiplied(Rgba color);
Rgba unpremultiplied(std::uint32_t pixel);

// A colour that `to` cannot show is clamped.
Rgba converted(Rgba color, ColorSpace from, ColorSpace to);
display::Color converted(display::Color srgb, ColorSpace to);

}  // namespace bulkhead::canvas
