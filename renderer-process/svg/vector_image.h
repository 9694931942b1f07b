// An SVG file as an image: https://svgwg.org/svg2-draft/conform.html#secure-static-mode
// Reading it parses and paints it once, and keeps only the display list. A raster thread draws that list at
// the size that it is shown, so it is sharp at any size.
#pragma once

#include <memory>
#include <string_view>

#include "common/result.h"
#include "renderer-process/display/image.h"

namespace bulkhead::svg {

// On the main thread, in a realm.
Result<std::shared_ptr<const display::Image>> read_vector_image(std::string_view bytes);

}  // namespace bulkhead::svg
