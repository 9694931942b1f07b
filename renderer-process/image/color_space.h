// The colour spaces that a canvas or a PNG can have:
// https://html.spec.whatwg.org/multipage/canvas.html#color-spaces Any thread.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "renderer-process/display/drawing.h"

namespace bulkhead::image {

enum class ColorSpace : std::uint8_t { srgb, display_p3 };

// The whole `cICP` chunk that marks a PNG as Display P3: https://www.w3.org/TR/png-3/#cICP-chunk
inline constexpr std::string_view kDisplayP3Chunk("\0\0\0\4cICP\x0c\x0d\0\1\x6e\x03\xe3\xef", 16);

// Red, green, blue and alpha, not premultiplied, as ImageData holds them.
using Rgba = std::array<std::uint8_t, 4>;

// To and from a pixel of a display::Bitmap.
std::uint32_t premultiplied(Rgba color);
Rgba unpremultiplied(std::uint32_t pixel);

// A colour that `to` cannot show is clamped.
Rgba converted(Rgba color, ColorSpace from, ColorSpace to);
void convert(display::Bitmap& bitmap, ColorSpace from, ColorSpace to);
display::Color converted(display::Color srgb, ColorSpace to);

}  // namespace bulkhead::image
