// The pixels of an image. They are immutable once made, so any thread may read them.
#pragma once

#include <cstdint>
#include <vector>

namespace bulkhead::display {

// Rows of premultiplied pixels with no padding, in Cairo's ARGB32.
struct Bitmap {
  int width = 0;
  int height = 0;
  std::vector<std::uint32_t> pixels;
};

}  // namespace bulkhead::display
