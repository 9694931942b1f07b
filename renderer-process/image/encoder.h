// Makes an image file of a canvas's pixels:
// https://html.spec.whatwg.org/multipage/canvas.html#serialising-bitmaps-to-a-file Any thread.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/result.h"
#include "renderer-process/display/image.h"

namespace bulkhead::image {

struct ImageFile {
  std::string bytes;
  std::string type;
};

// A JPEG or a WebP if `type` asks for one, and otherwise a PNG. `quality` runs from 0 to 1.
Result<ImageFile> encode(const display::Bitmap& bitmap, std::string_view type, std::optional<double> quality);

}  // namespace bulkhead::image
