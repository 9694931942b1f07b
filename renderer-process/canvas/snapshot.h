// Pixels that were on a canvas, or in an ImageBitmap. They no longer change, so any thread may use them.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>

#include "common/result.h"
#include "renderer-process/display/image.h"
#include "renderer-process/image/color_space.h"

namespace bulkhead::canvas {

using image::ColorSpace;

// The side is Cairo's limit. The area, 256 MiB of pixels, is that of 8,192 squared.
inline constexpr std::int64_t kLongestSide = 32'767;
inline constexpr std::int64_t kMostPixels = std::int64_t{1} << 26;

// For all the canvases and bitmaps of a renderer together.
inline constexpr std::size_t kMostBytesInAll = std::size_t{1} << 30;

// Transparent pixels, which count in total_bytes() for as long as they exist. Neither side is zero.
Result<std::shared_ptr<display::Bitmap>> allocate_bitmap(std::int64_t width, std::int64_t height);
std::size_t total_bytes();

class Snapshot final : public display::Image {
 public:
  Snapshot(std::shared_ptr<const display::Bitmap> bitmap, ColorSpace space)
      : bitmap_(std::move(bitmap)), space_(space) {}

  const display::Bitmap& bitmap() const { return *bitmap_; }
  ColorSpace color_space() const { return space_; }

  Size natural_size() const override;
  std::shared_ptr<const display::Bitmap> pixels_for(Size /*drawn*/) const override {
    return pixels_in(ColorSpace::srgb);
  }

  // Null if there is no memory for a converted copy.
  std::shared_ptr<const display::Bitmap> pixels_in(ColorSpace space) const;

 private:
  const std::shared_ptr<const display::Bitmap> bitmap_;
  const ColorSpace space_;
  mutable std::once_flag conversion_;
  mutable std::shared_ptr<const display::Bitmap> in_other_space_;
};

// The space in which an image loses none of its colours.
ColorSpace color_space_of(const display::Image& image);

// Enough of any image's pixels to draw it at `drawn`. Null if it has none.
std::shared_ptr<const display::Bitmap> pixels_of(const display::Image& image, Size drawn, ColorSpace space);

}  // namespace bulkhead::canvas
