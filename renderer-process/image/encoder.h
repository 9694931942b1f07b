// Makes an image file of a canvas's pixels:
// https://html.spec.whatwg.org/multipage/canvas.html#serialising-bitmaps-to-a-file Any thread.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/result.h"
#include "renderer-process/image/color_space.h"

namespace bulkhead::image {

struct ImageFile {
  std::string bytes;
  std::string type;
};

// A JPEG or a WebP if `type` asks for one, and otherwise a PNG. `quality` runs from 0 to 1. Only a PNG keeps
// colours beyond sRGB.
Result<ImageFile> encode(const display::Bitmap& bitmap, ColorSpace space, std::string_view type,
                         std::optional<double> quality);

}  // namespace bulkhead::image
