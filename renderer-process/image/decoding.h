// Decodes PNG, JPEG, GIF and WebP, each with its own library, inside the sandbox. An animated image gives its
// first frame. Any thread.
#pragma once

#include <string_view>

#include "common/result.h"
#include "renderer-process/display/drawing.h"

namespace bulkhead::image {

// The side is Cairo's limit. A larger image is refused from its header, before anything is decoded.
inline constexpr std::size_t kLongestSide = 32'767;
inline constexpr std::size_t kMostPixels = std::size_t{1} << 25;

// The format is told by the first bytes: https://mimesniff.spec.whatwg.org/#matching-an-image-type-pattern
Result<display::Bitmap> decode(std::string_view bytes);

// SVG is not drawn. This is a transparent image of the size that the file gives, which keeps a page's layout
// right.
Result<display::Bitmap> blank_for_svg(std::string_view source);

}  // namespace bulkhead::image
