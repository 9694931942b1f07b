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

  // A vector image may lack natural dimensions, and natural_size() is then only what it falls back on:
  // https://drafts.csswg.org/css-images/#natural-dimensions
  enum class Dimensions : std::uint8_t { size, only_ratio, none };

  virtual Size natural_size() const = 0;
  virtual Dimensions dimensions() const { return Dimensions::size; }

  // The size of its file, if it holds one.
  virtual std::size_t bytes() const { return 0; }

  // For the main thread: a vector image arranges its contents for the size that it is shown at. Null if this
  // image serves as it is.
  virtual std::shared_ptr<const Image> laid_out_in(Size /*size*/) const { return nullptr; }

  // Enough pixels to draw it sharply at `drawn`, which may be far fewer than it has. Null if it has none.
  virtual std::shared_ptr<const Bitmap> pixels_for(Size drawn) const = 0;
};

}  // namespace bulkhead::display
