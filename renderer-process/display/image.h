// An image as a display list holds it. Neither class changes once it is made, so any thread may use them.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "common/geometry.h"

namespace bulkhead::display {

// Rows of premultiplied pixels with no padding, in Cairo's ARGB32.
struct Bitmap {
  int width = 0;
  int height = 0;
  std::vector<std::uint32_t> pixels;
};

// Layout and paint need only its size. It has no pixels until a raster thread draws it.
class Image {
 public:
  virtual ~Image() = default;

  virtual Size natural_size() const = 0;

  // Enough pixels to draw it sharply at `drawn`, which may be far fewer than it has. Null if it has none.
  virtual std::shared_ptr<const Bitmap> pixels_for(Size drawn) const = 0;
};

}  // namespace bulkhead::display
