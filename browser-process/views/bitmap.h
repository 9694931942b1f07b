// Pixels in the browser process: premultiplied ARGB, a native 32-bit word each. Values; any thread.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/geometry.h"
#include "common/result.h"

namespace bulkhead {

// A rectangle of someone else's pixels.
struct PixelSpan {
  std::uint32_t* pixels = nullptr;
  int width = 0;
  int height = 0;
  int stride = 0;  // In pixels.

  bool operator==(const PixelSpan&) const = default;
};

struct Bitmap {
  static Bitmap of_size(Size size);

  PixelSpan span() { return {pixels.data(), width, height, width}; }
  // The whole pixels of `rect` that it has, which may be none.
  Bitmap cropped(const Rect& rect) const;

  int width = 0;
  int height = 0;
  std::vector<std::uint32_t> pixels;
};

// The bitmap is taken to be opaque.
Result<std::string> encode_png(const Bitmap& bitmap);
Result<std::string> encode_jpeg(const Bitmap& bitmap, int quality);  // From 1 to 100.

}  // namespace bulkhead
